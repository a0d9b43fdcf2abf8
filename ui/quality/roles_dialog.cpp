#include "ui/quality/roles_dialog.h"

#include "ui/look/widgets.h"
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QTreeWidget>

namespace cupel::ui {
namespace {

enum RoleColumn { ValueColumn, CountColumn, ExampleColumn, ChoiceColumn };

} // namespace

RolesDialog::RolesDialog(Session& session, QWidget* parent, const QString& vendor)
    : EditDialog(session, tr("Sample roles"), parent), m_projectView(session.projectView()), m_vendor(new QComboBox),
      m_attribute(new QComboBox),
      m_isMark(new QCheckBox(tr("It is the sample's &name, with a mark such as DUP or -FB in it"))),
      m_values(new QTreeWidget)
{
    setObjectName("rolesDialog");
    m_vendor->setObjectName("rolesVendor");
    m_vendor->addItems(m_projectView->silver().vendors());
    m_vendor->setCurrentText(vendor.isEmpty() ? m_projectView->selection.vendor : vendor);
    m_attribute->setObjectName("rolesAttribute");
    m_attribute->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_isMark->setObjectName("rolesAreMarks");
    m_values->setObjectName("roleValues");
    m_values->setAccessibleName(tr("Values"));
    m_values->setHeaderLabels({tr("Value"), tr("Records"), tr("Note"), tr("Role")});
    m_values->setRootIsDecorated(false);
    m_values->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_form->addRow(tr("&Vendor"), m_vendor);
    m_form->addRow(tr("&Attribute that tells"), m_attribute);
    m_form->addRow(QString(), m_isMark);
    m_form->addRow(
        paragraph(tr("Tick what is not an ordinary sample. Those are kept out of gold, and checked in the QC tab."),
                  Tone::Muted));
    m_form->addRow(m_values);
    resize(720, 520);

    connect(m_vendor, &QComboBox::currentIndexChanged, this, &RolesDialog::showVendor);
    connect(m_attribute, &QComboBox::currentIndexChanged, this, &RolesDialog::findValues);
    connect(m_isMark, &QCheckBox::toggled, this, &RolesDialog::findValues);
    connect(m_values, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
        auto* roles = static_cast<QComboBox*>(m_values->itemWidget(item, ChoiceColumn));
        if (const bool isTicked = item->checkState(ValueColumn) == Qt::Checked; isTicked != (roles->currentIndex() > 0))
            roles->setCurrentIndex(static_cast<int>(isTicked ? Role::OtherQc : Role::Sample));
    });
    showVendor();
}

RoleSource RolesDialog::source() const
{
    return {{m_projectView->silver().dataset, m_vendor->currentText(), m_attribute->currentText()},
            m_isMark->isChecked()};
}

void RolesDialog::showVendor()
{
    const Silver& silver = m_projectView->silver();
    QStringList names;
    for (const int table : silver.scope)
        for (const Attribute& attribute : silver.bronze->table(table).attributes)
            if (silver.deliveryOf(table).vendor == m_vendor->currentText() &&
                attribute.kind != Attribute::Kind::Measured && !attribute.servesLayout)
                names << attribute.name;
    names.removeDuplicates();
    const QSignalBlocker blocker(m_attribute);
    m_attribute->clear();
    m_attribute->addItems(names);
    m_attribute->setCurrentIndex(-1);
    m_values->clear();
    m_finding.start(
        [snapshot = m_projectView->snapshot, vendor = m_vendor->currentText()](Job& job) {
            return likelyRoleSource(*snapshot->silver, vendor, job);
        },
        [this](const Result<std::optional<RoleSource>>& found) {
            const std::optional<RoleSource> likely = found.value_or(std::nullopt);
            if (!likely)
                return showOutcome(
                    found ? tr("No attribute has words for duplicates, blanks or spikes. Choose the one that tells.")
                          : found.error().text(),
                    Severity::Warning);
            m_isMark->setChecked(likely->isMarkInName);
            m_attribute->setCurrentText(likely->attribute.attribute);
        });
}

void RolesDialog::findValues()
{
    m_values->clear();

    if (m_attribute->currentIndex() < 0)
        return;
    m_finding.start([snapshot = m_projectView->snapshot,
                     from = source()](Job& job) { return roleValuesIn(*snapshot->silver, from, job); },
                    [this](const Result<std::vector<RoleValue>>& values) {
                        if (!values || values->empty())
                            return showOutcome(values ? tr("None of these names has a mark.") : values.error().text(),
                                               Severity::Warning);
                        for (const RoleValue& value : *values)
                            addValue(value);
                        previewGold();
                    });
}

void RolesDialog::addValue(const RoleValue& value)
{
    auto* item = new QTreeWidgetItem(
        {value.text, grouped(value.records), value.isKnown ? value.example : tr("not a usual word: check it")});
    item->setCheckState(ValueColumn, value.role == Role::Sample ? Qt::Unchecked : Qt::Checked);
    auto* roles = new QComboBox;
    roles->setAccessibleName(tr("Role of %1").arg(value.text));
    for (const EnumName& role : enumNames(Role()))
        roles->addItem(tr(role.label));
    roles->setCurrentIndex(static_cast<int>(value.role));
    m_values->addTopLevelItem(item);
    m_values->setItemWidget(item, ChoiceColumn, roles);
    connect(roles, &QComboBox::currentIndexChanged, this, [this, item](int role) {
        item->setCheckState(ValueColumn, role > 0 ? Qt::Checked : Qt::Unchecked);
        previewGold();
    });
}

Command RolesDialog::command() const
{
    std::vector<RoleValue> values;
    for (int row = 0; row < m_values->topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = m_values->topLevelItem(row);
        values.push_back(
            {item->text(ValueColumn),
             static_cast<Role>(static_cast<QComboBox*>(m_values->itemWidget(item, ChoiceColumn))->currentIndex())});
    }
    return [from = source(), values](Edit& edit) -> Status {
        if (values.empty())
            return fail(tr("No values are listed."), tr("Choose the attribute that tells what a sample is for."));
        return setRoles(edit, from, values);
    };
}

} // namespace cupel::ui
