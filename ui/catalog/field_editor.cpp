#include "ui/catalog/field_editor.h"

#include "core/base/text.h"
#include "core/catalog/catalog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace cupel::ui {

Choices choicesOf(const TableField& field, const Catalog& catalog, const QString& dataset)
{
    Choices choices;
    if (field.kind == TableField::Kind::Column || field.kind == TableField::Kind::VendorName)
        choices.emplace_back(field.hint, QString());
    if (field.kind == TableField::Kind::Column)
        for (const CanonicalColumn* column : catalog.columnsOf(dataset))
            choices.emplace_back(column->name, column->columnId);
    if (field.kind == TableField::Kind::VendorName)
        for (const Vendor& vendor : catalog.all<Vendor>())
            choices.emplace_back(vendor.name, vendor.name);
    for (const EnumName& choice : field.choices)
        choices.emplace_back(*choice.name == 0 ? field.hint : tr(choice.label), choice.name);
    return choices;
}

QWidget* editorFor(const TableField& field, const Choices& choices, const QString& value,
                   const std::function<void()>& changed)
{
    if (field.kind == TableField::Kind::Flag) {
        auto* box = new QCheckBox(field.label);
        box->setChecked(value == "true");
        QObject::connect(box, &QCheckBox::toggled, box, changed);
        return box;
    }
    if (choices.isEmpty()) {
        auto* line = new QLineEdit(field.kind == TableField::Kind::Whole && value == "0" ? QString() : value);
        line->setPlaceholderText(field.hint);
        QObject::connect(line, &QLineEdit::textChanged, line, changed);
        return line;
    }
    auto* list = new QComboBox;
    list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const auto& [text, choice] : choices)
        list->addItem(text, choice);
    // A value that is not on offer here, such as an attribute of another table, must not be lost.
    if (!value.isEmpty() && list->findData(value) < 0)
        list->addItem(value, value);
    list->setCurrentIndex(std::max(0, list->findData(value)));
    QObject::connect(list, &QComboBox::currentIndexChanged, list, changed);
    return list;
}

QString valueIn(const QWidget& editor)
{
    if (const auto* box = qobject_cast<const QCheckBox*>(&editor))
        return box->isChecked() ? "true" : "false";
    const auto* list = qobject_cast<const QComboBox*>(&editor);
    return list ? list->currentData().toString() : static_cast<const QLineEdit&>(editor).text();
}

} // namespace cupel::ui
