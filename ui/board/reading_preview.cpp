#include "ui/board/reading_preview.h"

#include "core/preview/what_if.h"
#include "ui/session/session.h"

#include <QHeaderView>

namespace cupel::ui {

ReadingPreview::ReadingPreview() : ListingView("readingPreview")
{
    setAccessibleName(cupel::tr("Preview"));
    setEmptyText(cupel::tr("Reading…"));
    setMinimumSize(420, 170);
    horizontalHeader()->setStretchLastSection(true);
}

void ReadingPreview::preview(const Session& session, const Command& command, const AttributeRef& from,
                             const std::function<void(const WhatIf&)>& done)
{
    preview([project = session.project(), command, from](Job& job) { return whatIfRead(*project, command, from, job); },
            done, cupel::tr("No values to show."));
}

void ReadingPreview::preview(const std::function<Result<Readings>(Job&)>& work,
                             const std::function<void(const WhatIf&)>& done, const QString& emptyText)
{
    m_task.start(work, [this, done, emptyText](const Result<Readings>& readings) {
        setEnabled(readings.has_value());
        setEmptyText(emptyText);
        if (readings) {
            setListing(readings->listing, false);
            m_texts = readings->texts;
        }
        done(readings ? readings->summary : WhatIf{readings.error().text(), Severity::Fatal});
    });
}

void ReadingPreview::clearRows()
{
    m_task.drop();
    setEmptyText({});
    setListing(listingOf({}, {}), false);
}

QString ReadingPreview::currentText() const
{
    const std::optional<CellPosition> cell = currentCell();
    return cell ? m_texts.value(cell->row) : QString();
}

} // namespace cupel::ui
