#include "ui/help/manual_page.h"

#include "ui/look/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QImageReader>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextTable>

namespace cupel::ui {
namespace {

constexpr int widestPicture = 720;

/// As Markdown viewers name a heading's anchor.
QString anchorOf(const QString& heading)
{
    static const QRegularExpression dropped(R"([^\w -])");
    return heading.toLower().remove(dropped).replace(' ', '-');
}

} // namespace

ManualPage::ManualPage()
{
    setObjectName("manualPage");
    setAccessibleName(tr("Page"));
    setOpenExternalLinks(true);
    document()->setDocumentMargin(20);
}

void ManualPage::findNext(const QString& text)
{
    if (!text.isEmpty() && !find(text)) {
        moveCursor(QTextCursor::Start);
        find(text);
    }
}

void ManualPage::doSetSource(const QUrl& page, QTextDocument::ResourceType type)
{
    QTextBrowser::doSetSource(source().resolved(page), type);
    dress();
    scrollToHeading(page.fragment());
}

/// Qt's Markdown leaves pictures at full size, headings cramped and tables boxed.
void ManualPage::dress()
{
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 0) {
            format.setTopMargin(block.position() == 0 ? 0 : 22);
            format.setBottomMargin(8);
            QTextCursor(block).setBlockFormat(format);
        }
        for (const QTextLayout::FormatRange& part : block.textFormats()) {
            QTextCharFormat format = part.format;
            if (format.isImageFormat()) {
                const QString path = ':' + source().resolved(format.toImageFormat().name()).path();
                format.setProperty(QTextFormat::ImageWidth, std::min(widestPicture, QImageReader(path).size().width()));
            }
            if (format.isAnchor())
                format.setForeground(colourOf(Tone::Accent));
            cursor.setPosition(block.position() + part.start);
            cursor.setPosition(block.position() + part.start + part.length, QTextCursor::KeepAnchor);
            cursor.setCharFormat(format);
        }
    }
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderBrush(colourOf(Tone::Line));
            format.setCellPadding(5);
            format.setTopMargin(6);
            format.setBottomMargin(6);
            table->setFormat(format);
        }
    }
    cursor.endEditBlock();
}

void ManualPage::scrollToHeading(const QString& anchor)
{
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
        if (block.blockFormat().headingLevel() > 0 && anchorOf(block.text()) == anchor)
            verticalScrollBar()->setValue(qRound(document()->documentLayout()->blockBoundingRect(block).top()));
}

} // namespace cupel::ui
