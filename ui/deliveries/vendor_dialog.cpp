#include "ui/deliveries/vendor_dialog.h"

#include "core/advise/inbox_consent.h"
#include "core/load/row_text.h"
#include "ui/look/widgets.h"

#include <QComboBox>
#include <QFormLayout>
#include <QSpinBox>

namespace cupel::ui {

VendorDialog::VendorDialog(Session& session, Vendor vendor, QWidget* parent)
    : CatalogDialog(session, tr("Vendor"), tr("Vendor"), parent), m_vendor(std::move(vendor)), m_priority(new QSpinBox)
{
    setObjectName("vendorDialog");
    m_priority->setRange(std::numeric_limits<int>::min(), std::numeric_limits<int>::max());
    m_priority->setValue(m_vendor.priority);
    m_priority->setToolTip(tr("Where vendors disagree, the higher priority wins"));
    m_form->addRow(tr("Vendor"), paragraph(m_vendor.name));
    m_form->addRow(tr("&Priority"), m_priority);
    m_decimalMark = addChoice("decimalMark", tr("&Decimal mark"), {{tr("Point: 6.5"), "."}, {tr("Comma: 6,5"), ","}},
                              m_vendor.decimalMark);
    m_thousandsMark = addChoice("thousandsMark", tr("&Thousands mark"),
                                {{tr("Comma: 1,000"), ","},
                                 {tr("Point: 1.000"), "."},
                                 {tr("Space: 1 000"), " "},
                                 {tr("Apostrophe: 1'000"), "'"}},
                                m_vendor.thousandsMark);
    m_dateOrder = addChoice("dateOrder", tr("Date &order"),
                            {{tr("Day first: 03/04/25 is 3 April"), "dmy"},
                             {tr("Month first: 03/04/25 is 4 March"), "mdy"},
                             {tr("Year first: 25/04/03 is 3 April"), "ymd"}},
                            m_vendor.dateOrder);
    connect(m_priority, &QSpinBox::valueChanged, this, &VendorDialog::preview);
    for (const char* name : {"missing_words", "time_zone", "inbox_folder", "inbox_pattern"})
        addField(Vendor::table, name, valuesOf(m_vendor));
    for (const char* table : {FlagMeaning::table, ColumnDefault::table, RowFilter::table})
        addRows(table, {{"vendor_id", m_vendor.name}});
    // A folder that was typed here needs no further question.
    connect(this, &QDialog::accepted, this, [this, path = session.project()->path()] {
        if (const Vendor vendor = edited();
            vendor.inboxFolder != m_vendor.inboxFolder || isInboxAllowed(path, m_vendor))
            allowInbox(path, vendor);
    });
    resize(760, 420);
    preview();
    m_priority->setFocus();
}

QComboBox* VendorDialog::addChoice(const QString& objectName, const QString& label,
                                   const QList<std::pair<QString, QString>>& choices, const QString& current)
{
    auto* box = new QComboBox;
    box->setObjectName(objectName);
    box->addItem(tr("As each file shows"), QString());
    for (const auto& [text, value] : choices)
        box->addItem(text, value);
    box->setCurrentIndex(std::max(0, box->findData(current)));
    m_form->addRow(label, box);
    connect(box, &QComboBox::currentIndexChanged, this, &VendorDialog::preview);
    return box;
}

Vendor VendorDialog::edited() const
{
    return {m_vendor.id,
            m_vendor.name,
            m_priority->value(),
            m_decimalMark->currentData().toString(),
            m_thousandsMark->currentData().toString(),
            m_dateOrder->currentData().toString(),
            values()["missing_words"].trimmed(),
            values()["time_zone"].trimmed(),
            values()["inbox_folder"].trimmed(),
            values()["inbox_pattern"].trimmed()};
}

Command VendorDialog::command() const
{
    return withRows([vendor = edited()](Edit& edit) { return putVendor(edit, vendor); });
}

} // namespace cupel::ui
