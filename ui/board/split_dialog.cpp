#include "ui/board/split_dialog.h"

#include "core/commands/validation.h"
#include "core/preview/what_if.h"
#include "ui/board/reading_preview.h"
#include "ui/catalog/field_editor.h"
#include "ui/look/widgets.h"

#include <QFormLayout>
#include <QLineEdit>

namespace cupel::ui {

SplitDialog::SplitDialog(Session& session, AttributeRef from, QWidget* parent)
    : EditDialog(session, tr("Split over columns"), parent), m_from(std::move(from)), m_readings(new ReadingPreview)
{
    setObjectName("splitDialog");
    const CatalogPtr catalog = session.project()->catalog();
    QString separator = "-";
    std::map<int64_t, QString> columnOfPart{{4, {}}};
    for (const Mapping& mapping : mappingsOf(*catalog, m_from)) {
        columnOfPart[mapping.splitPart] = mapping.columnId;
        separator = mapping.splitPart > 0 ? mapping.splitOn : separator;
    }
    m_form->addRow(tr("Attribute"), paragraph(tr("%1 of %2").arg(inQuotes(m_from.attribute), m_from.vendor)));
    m_separator = addLine("splitOn", tr("&Split at"), separator);
    const TableField field{.kind = TableField::Kind::Column, .hint = tr("No column")};
    for (int64_t part = 1; part <= std::min<int64_t>(columnOfPart.rbegin()->first, 12); ++part) {
        m_parts.push_back(
            editorFor(field, choicesOf(field, *catalog, m_from.dataset), columnOfPart[part], [this] { preview(); }));
        m_parts.back()->setObjectName(QString("splitPart%1").arg(part));
        m_form->addRow(tr("Part &%1").arg(part), m_parts.back());
    }
    m_body->addWidget(m_readings, 1);
    connect(m_separator, &QLineEdit::textChanged, this, &SplitDialog::preview);
    resize(860, 380);
    preview();
}

Command SplitDialog::command() const
{
    QStringList columns;
    for (const QWidget* part : m_parts)
        columns << valueIn(*part);
    return [from = m_from, separator = m_separator->text(), columns](Edit& edit) -> Status {
        const std::vector<Mapping> old = mappingsOf(edit.catalog(), from);
        std::vector<Mapping> mappings;
        // A column that takes the whole attribute goes on doing so.
        std::ranges::copy_if(old, std::back_inserter(mappings), [&](const Mapping& one) {
            return !one.columnId.isEmpty() && !columns.contains(one.columnId) &&
                   (one.splitPart == 0 || one.splitPart > columns.size());
        });
        for (qsizetype part = 0; part < columns.size(); ++part) {
            if (columns[part].isEmpty())
                continue;
            if (columns.count(columns[part]) > 1)
                return fail(tr("Two parts go to the same column."), tr("Choose another for one of them."));
            const auto same = std::ranges::find(old, columns[part], &Mapping::columnId);
            Mapping& mapping = mappings.emplace_back(
                same == old.end() ? Mapping{.dataset = from.dataset, .columnId = columns[part]} : *same);
            mapping.splitOn = separator;
            mapping.splitPart = part + 1;
            CUPEL_TRY(validateRecipe(edit.catalog(), mapping));
        }
        CUPEL_TRY(setMappings(edit, from, mappings));
        edit.setName(tr("Split %1").arg(inQuotes(from.attribute)));
        return {};
    };
}

void SplitDialog::preview()
{
    m_readings->preview(m_session, command(), m_from,
                        [this](const WhatIf& outcome) { showOutcome(outcome.text, outcome.severity); });
}

} // namespace cupel::ui
