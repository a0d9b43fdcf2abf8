#include "ui/outputs/vocabulary_dialog.h"

#include "core/commands/outputs.h"
#include "core/view/grid_figures.h"
#include "ui/look/widgets.h"
#include "ui/session/task.h"
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QTableWidget>
#include <QVBoxLayout>

namespace cupel::ui {

namespace {

using Entries = std::vector<std::pair<QString, QString>>;

/// The values that there are come first, each with what it now becomes.
void listWords(QTableWidget& table, const DistinctValues& found, Entries entries)
{
    const auto add = [&](const QString& from, const QString& to, const QString& count) {
        const int row = table.rowCount();
        table.insertRow(row);
        for (const auto& [column, text] : {std::pair(0, from == "*"      ? cupel::tr("(any other)")
                                                        : from.isEmpty() ? cupel::tr("(empty)")
                                                                         : from),
                                           {1, count},
                                           {2, to}}) {
            table.setItem(row, column, new QTableWidgetItem(text));
            table.item(row, column)
                ->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable |
                           (column == 2 ? Qt::ItemIsEditable : Qt::NoItemFlags));
        }
        table.item(row, 0)->setData(Qt::UserRole, from);
    };
    const auto other = std::ranges::find(entries, "*", &Entries::value_type::first);
    const std::optional<QString> ofOthers = other == entries.end() ? std::nullopt : std::optional(other->second);
    for (const auto& [text, count] : found.values) {
        const auto entry = std::ranges::find(entries, text, &Entries::value_type::first);
        add(text,
            entry != entries.end() ? entry->second
            : text.isEmpty()       ? text
                                   : ofOthers.value_or(text),
            grouped(count));
        if (entry != entries.end())
            entries.erase(entry);
    }
    for (const auto& [from, to] : entries)
        add(from, to, {});
}

} // namespace

void askForVocabulary(QWidget* parent, const ListingPtr& source, int column, const QString& vocabulary,
                      const std::function<void(const QString&)>& then)
{
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("vocabularyDialog");
    dialog->setWindowTitle(cupel::tr("Vocabulary"));
    auto* table = new QTableWidget(0, 3);
    table->setObjectName("vocabulary");
    table->setAccessibleName(cupel::tr("Vocabulary"));
    table->setHorizontalHeaderLabels({cupel::tr("Value"), cupel::tr("Rows"), cupel::tr("The receiver calls it")});
    table->setColumnWidth(0, 220);
    table->horizontalHeader()->setStretchLastSection(true);
    table->verticalHeader()->hide();
    QDialogButtonBox* buttons = dialogButtons(dialog, cupel::tr("Use these"));
    buttons->setEnabled(false);
    auto* rows = new QVBoxLayout(dialog);
    rows->addWidget(table);
    rows->addWidget(buttons);
    dialog->resize(680, 480);
    const Entries entries = parseVocabulary(vocabulary).value_or(Entries());
    runTask(
        dialog, {}, nullptr, [source, column](Job& job) { return distinctValuesIn(*source, column, job); },
        [=](const Result<DistinctValues>& found) {
            listWords(*table, found.value_or(DistinctValues()), entries);
            buttons->setEnabled(true);
        });
    QObject::connect(dialog, &QDialog::accepted, parent, [=] {
        const bool hasOthers = std::ranges::count(entries, "*", &Entries::value_type::first) > 0;
        Entries chosen;
        for (int row = 0; row < table->rowCount(); ++row)
            if (const QString from = table->item(row, 0)->data(Qt::UserRole).toString();
                (hasOthers && !from.isEmpty()) || from != table->item(row, 2)->text())
                chosen.emplace_back(from, table->item(row, 2)->text().trimmed());
        then(spellVocabulary(chosen));
    });
    present(dialog);
}

} // namespace cupel::ui
