#include "ui/grid/filter_popup.h"

#include "core/base/decimal.h"
#include "core/view/sort_filter.h"
#include "ui/look/widgets.h"
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QScreen>
#include <QTreeWidget>

namespace cupel::ui {

FilterPopup::FilterPopup(const ListingPtr& listing, int column, Conditions conditions,
                         std::function<void(const Conditions&)> then, QWidget* parent)
    : QDialog(parent, Qt::Popup), m_others(std::move(conditions)), m_then(std::move(then)), m_offers(new QGridLayout),
      m_search(searchField("filterSearch", tr("Search"))), m_from(new QLineEdit), m_to(new QLineEdit),
      m_all(new QCheckBox(tr("Select all"))), m_note(paragraph(tr("Reading…"), Tone::Muted)), m_list(new QTreeWidget)
{
    const TypedColumn typed = listing->columns()[column];
    setObjectName("filterPopup");
    setAttribute(Qt::WA_DeleteOnClose);
    setStyleSheet("#filterPopup { border: 1px solid gray }");
    const auto own = std::ranges::find(m_others, typed.name, &Condition::column);
    m_own = own == m_others.end() ? Condition{typed.name} : *own;
    std::erase_if(m_others, [&](const Condition& other) { return other.column == typed.name; });
    auto* range = new QHBoxLayout;
    const bool isDated = typed.type && hasDate(*typed.type);
    for (const auto& [field, name, label, text] :
         {std::tuple(m_from, "filterFrom", tr("From"), m_own.from), {m_to, "filterTo", tr("Up to"), m_own.to}}) {
        field->setObjectName(name);
        field->setAccessibleName(label);
        field->setPlaceholderText(isDated ? label + " 2025-03-31" : label);
        field->setText(text);
        range->addWidget(field);
        if (typed.type && !isDated && !isNumeric(*typed.type))
            field->hide();
        field->setValidator(new QRegularExpressionValidator(
            QRegularExpression(isDated ? R"(\d{4}(-\d\d(-\d\d)?)?|)" : R"(-?(0|[1-9]\d*)(\.\d+)?|)"), field));
    }
    m_all->setObjectName("filterAll");
    m_list->setObjectName("filterList");
    m_list->setAccessibleName(tr("Values"));
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->setColumnWidth(1, fontMetrics().horizontalAdvance("0,000,000"));
    auto* rows = new QVBoxLayout(this);
    rows->addLayout(m_offers);
    rows->addLayout(range);
    for (QWidget* part :
         std::initializer_list<QWidget*>{m_search, m_all, m_list, m_note, dialogButtons(this, tr("Filter"))})
        rows->addWidget(part);
    if (m_own.isSet())
        offer("clearFilter", tr("Clear this filter"), [this] { m_then(m_others); });
    resize(380, 460);
    m_search->setFocus();

    connect(m_search, &QLineEdit::textChanged, this, &FilterPopup::search);
    connect(m_all, &QCheckBox::clicked, this, &FilterPopup::tickShown);
    connect(m_list, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) {
        // The box ticks itself, and a click on the words should do the same.
        if (m_list->viewport()->mapFromGlobal(QCursor::pos()).x() > 24 && m_list->underMouse())
            item->setCheckState(0, item->checkState(0) == Qt::Checked ? Qt::Unchecked : Qt::Checked);
    });
    m_finding.start(
        [listing, column, others = m_others](Job& job) {
            return viewOf(listing, {.conditions = others}, {}, job).and_then([&](const ListingPtr& view) {
                return distinctValuesIn(*view, column, job);
            });
        },
        [this](const Result<DistinctValues>& found) {
            found ? showValues(*found) : m_note->setText(found.error().text());
        });
}

void FilterPopup::offer(const char* objectName, const QString& text, const std::function<void()>& act)
{
    auto* button = new QPushButton(text);
    button->setObjectName(objectName);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, [this, act] {
        act();
        close();
    });
    m_offers->addWidget(button, m_offers->count() / 2, m_offers->count() % 2);
}

void FilterPopup::showAt(QPoint place)
{
    const QRect room = parentWidget()->screen()->availableGeometry();
    move(std::max(room.left(), std::min(place.x(), room.right() - width())),
         std::max(room.top(), std::min(place.y(), room.bottom() - height())));
    show();
}

void FilterPopup::showValues(const DistinctValues& found)
{
    m_found = found;
    const QSet<QString> named(m_own.values.begin(), m_own.values.end());
    QList<QTreeWidgetItem*> items;
    for (const auto& [text, count] : found.values) {
        items << new QTreeWidgetItem({text.isEmpty() ? tr("(empty)") : text.left(200).simplified(), grouped(count)});
        items.back()->setCheckState(0, named.contains(text) != m_own.isExclusion ? Qt::Checked : Qt::Unchecked);
        items.back()->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        items.back()->setForeground(1, colourOf(Tone::Muted));
    }
    m_list->addTopLevelItems(items);
    m_all->setChecked(named.isEmpty());
    m_note->setText(tr("There are more values than these %1.").arg(grouped(items.size())));
    m_note->setVisible(found.isCut);
    if (!m_search->text().isEmpty())
        search(m_search->text());
}

void FilterPopup::search(const QString& text)
{
    for (int row = 0; row < m_list->topLevelItemCount(); ++row)
        m_list->topLevelItem(row)->setHidden(!m_found.values[row].first.contains(text.trimmed(), Qt::CaseInsensitive));
    m_all->setChecked(true);
    tickShown(true);
}

void FilterPopup::tickShown(bool isTicked)
{
    for (int row = 0; row < m_list->topLevelItemCount(); ++row)
        m_list->topLevelItem(row)->setCheckState(0, isTicked && !m_list->topLevelItem(row)->isHidden() ? Qt::Checked
                                                                                                       : Qt::Unchecked);
}

void FilterPopup::accept()
{
    QStringList ticked;
    QStringList others;
    for (int row = 0; row < m_list->topLevelItemCount(); ++row)
        (m_list->topLevelItem(row)->checkState(0) == Qt::Checked ? ticked : others) << m_found.values[row].first;
    const bool hasRange = m_from->hasAcceptableInput() && m_to->hasAcceptableInput();
    if (!hasRange || (ticked.isEmpty() && !others.isEmpty())) {
        m_note->setText(hasRange ? tr("Tick at least one value.")
                                 : tr("Write a number as 1250.5, and a date as 2025-03-31."));
        return m_note->show();
    }
    // The shorter list says what was meant, which decides whether next month's new value is in.
    if (!m_finding.isRunning()) {
        m_own.isExclusion = others.isEmpty() || (others.size() < ticked.size() && m_search->text().isEmpty());
        m_own.values = m_own.isExclusion ? others : ticked;
    }
    m_own.from = m_from->text();
    m_own.to = m_to->text();
    if (m_own.isSet())
        m_others.push_back(m_own);
    m_then(m_others);
    QDialog::accept();
}

} // namespace cupel::ui
