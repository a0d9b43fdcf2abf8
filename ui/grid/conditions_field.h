#pragma once

#include "core/listing/conditions.h"
#include <QWidget>

class QComboBox;
class QToolButton;

namespace cupel::ui {

class ElidedLabel;

/// The filter of a summary or an output, made by choosing a column and ticking its values.
class ConditionsField : public QWidget {
    Q_OBJECT
public:
    ConditionsField();

    void setListing(ListingPtr listing);
    /// As parseConditions() reads it.
    QString text() const { return spellConditions(m_conditions); }
    void setText(const QString& text);

Q_SIGNALS:
    void changed();

private:
    void take(const Conditions& conditions);

    ListingPtr m_listing;
    Conditions m_conditions;
    QComboBox* m_columns;
    ElidedLabel* m_label;
    QToolButton* m_clear;
};

} // namespace cupel::ui
