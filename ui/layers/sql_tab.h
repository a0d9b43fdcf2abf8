#pragma once

#include "ui/grid/grid_pane.h"

class QPlainTextEdit;

namespace cupel::ui {

/// A query over the dataset's tables, above its answer.
class SqlTab : public GridPane {
    Q_OBJECT

public:
    SqlTab(Session& session, QWidget* parent);

    void takeFocus() override;

private:
    void run();

    QPlainTextEdit* m_text;
    LatestTask m_query{this};
    /// Whether the rows on show are an answer that no edit has outdated.
    bool m_isFresh = false;
};

} // namespace cupel::ui
