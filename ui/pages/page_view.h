#pragma once

#include "core/read/byte_stream.h"
#include "core/read/options.h"
#include "core/read/pdf/page_place.h"
#include "ui/session/task.h"
#include <QWidget>

class QScrollArea;
class QSpinBox;

namespace cupel::ui {

class PageCanvas;
struct OpenPage;

/// The options that are set on the pages.
OptionText pageHintsIn(OptionText options);

/// A PDF's pages, on which a steward sees where cells are and says what the reader got wrong.
class PageView : public QWidget {
    Q_OBJECT

public:
    PageView();

    /// While `identity` stays the same, so does the page on show. `options` are those that the file was read with.
    void setFile(const QString& identity, const StreamOpener& open, const OptionText& options,
                 std::vector<PagePart> parts);
    /// Turns to the place and outlines it.
    void showPlace(const PagePlace& place);

Q_SIGNALS:
    void clicked(int page, QPointF point);
    /// The file should be read again with these.
    void optionsChanged(const cupel::OptionText& options);

private:
    void turnTo(int page);
    void showParts();
    void scrollToOutline();
    void takeTable(const PagePart& part);
    void addHint(const QString& option, const QString& value);
    void openMenu(QPoint position);

    QSpinBox* m_number;
    QScrollArea* m_scroll;
    PageCanvas* m_canvas;
    QString m_identity;
    StreamOpener m_open;
    OptionText m_options;
    std::vector<PagePart> m_parts;
    PagePlace m_outlined;
    /// The last page that was drawn, which may not be the one asked for yet.
    std::shared_ptr<const OpenPage> m_shown;
    LatestTask m_drawing{this};
};

} // namespace cupel::ui
