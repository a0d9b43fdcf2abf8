#include "ui/grid/conditions_field.h"

#include "ui/grid/filter_popup.h"
#include "ui/look/widgets.h"
#include <QComboBox>
#include <QHBoxLayout>
#include <QToolButton>

namespace cupel::ui {

ConditionsField::ConditionsField()
    : m_columns(new QComboBox), m_label(new ElidedLabel(Tone::Text)),
      m_clear(toolButton("clearConditions", "close", tr("Take all rows"), false))
{
    m_columns->setObjectName("conditionColumn");
    m_columns->setAccessibleName(tr("Column to filter"));
    m_columns->setPlaceholderText(tr("Filter by…"));
    m_columns->setMaxVisibleItems(20);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(m_columns);
    row->addWidget(m_label, 1);
    row->addWidget(m_clear);
    setFocusProxy(m_columns);
    take({});

    connect(m_clear, &QToolButton::clicked, this, [this] { take({}); });
    connect(m_columns, &QComboBox::activated, this, [this](int column) {
        m_columns->setCurrentIndex(-1);
        (new FilterPopup(
             m_listing, column, m_conditions, [this](const Conditions& all) { take(all); }, this))
            ->showAt(mapToGlobal(rect().bottomLeft()));
    });
}

void ConditionsField::setListing(ListingPtr listing)
{
    m_listing = std::move(listing);
    m_columns->clear();
    m_columns->addItems(labelsOf(m_listing->columns()));
}

void ConditionsField::setText(const QString& text)
{
    take(parseConditions(text).value_or(Conditions()));
}

void ConditionsField::take(const Conditions& conditions)
{
    m_conditions = conditions;
    m_label->setLine(conditions.empty() ? tr("All rows") : describeConditions(conditions));
    m_clear->setVisible(!conditions.empty());
    Q_EMIT changed();
}

} // namespace cupel::ui
