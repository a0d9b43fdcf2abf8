#include "ui/catalog/field_editor.h"

#include "core/base/text.h"
#include "core/catalog/catalog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace cupel::ui {
namespace {

QString wordsFor(const QString& choice)
{
    const QMap<QString, QString> words{{".", tr("point: 6.5")},
                                       {",", tr("comma: 6,5")},
                                       {"dmy", tr("day first")},
                                       {"mdy", tr("month first")},
                                       {"ymd", tr("year first")},
                                       {"type1", tr("type 1: overwrite")},
                                       {"type2", tr("type 2: valid from, valid until")},
                                       {"as_reported", tr("as reported: <0.5")},
                                       {"one_per_key", tr("one row per key")},
                                       {"drop_identical", tr("drop identical rows")},
                                       {"half_limit", tr("half the limit")},
                                       {"lookup", tr("in reference table")},
                                       {"lookup_dataset", tr("in dataset's key")},
                                       {"key", tr("key present")}};
    return words.value(choice, QString(choice).replace('_', ' '));
}

} // namespace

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
    for (const QString& choice : field.choices)
        choices.emplace_back(choice.isEmpty() ? field.hint : wordsFor(choice), choice);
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
