#pragma once

#include "core/catalog/commands.h"
#include "ui/grid/listing_view.h"
#include "ui/session/task.h"

namespace cupel {
struct Readings;
struct WhatIf;
} // namespace cupel

namespace cupel::ui {

class Session;

/// An attribute's distinct values, beside what a command would make of them.
class ReadingPreview : public ListingView {
public:
    ReadingPreview();

    void preview(const Session& session, const Command& command, const AttributeRef& from,
                 const std::function<void(const WhatIf&)>& done);
    /// The same for any other rows that a command would give.
    void preview(const std::function<Result<Readings>(Job&)>& work, const std::function<void(const WhatIf&)>& done,
                 const QString& emptyText);
    void clearRows();
    /// What the value map was asked for in the current row; or else what is written there.
    QString currentText() const;

private:
    LatestTask m_task{this};
    QStringList m_texts;
};

} // namespace cupel::ui
