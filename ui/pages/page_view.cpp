#include "ui/pages/page_view.h"
#include "core/base/text.h"
#include "core/read/packed/unpacked.h"
#include "core/read/pdf/drawn_tables.h"
#include "ui/look/widgets.h"
#include "ui/pages/page_canvas.h"
#include <QBoxLayout>
#include <QMenu>
#include <QScrollArea>
#include <QSpinBox>
#include <QTimer>
#include <QToolButton>

namespace cupel::ui {
struct OpenPage {
    pdf::PdfFile file;
    pdf::TidyPage text;
    QImage image;
};

namespace {

Result<std::shared_ptr<const OpenPage>> openPage(const std::shared_ptr<const OpenPage>& last, const StreamOpener& open,
                                                 int number)
{
    constexpr double pixelsAcross = 1500;
    CUPEL_ASSIGN(const pdf::PdfFile file,
                 last ? last->file : unpacked(open, {}).and_then(readWhole).and_then(pdf::PdfFile::open));
    number = std::clamp(number, 1, file.pageCount());
    const QSizeF size = file.sizeOf(number);
    CUPEL_ASSIGN(const QByteArray picture,
                 file.draw(number, std::max(1, static_cast<int>(pixelsAcross * 72 /
                                                                std::max({size.width(), size.height() / 1.5, 72.0})))));
    CUPEL_ASSIGN(std::vector<pdf::PrintedPage> pages, file.readPages(number, number));
    return std::make_shared<const OpenPage>(
        OpenPage{file, pdf::tidied(std::move(pages.front())), QImage::fromData(picture, "PPM")});
}

} // namespace

OptionText pageHintsIn(OptionText options)
{
    options.removeIf([](const OptionText::iterator& option) { return !option.key().contains("page"); });
    return options;
}

PageView::PageView() : m_number(new QSpinBox), m_scroll(new QScrollArea), m_canvas(new PageCanvas)
{
    setObjectName("pageView");
    m_number->setObjectName("pageNumber");
    m_number->setAccessibleName(tr("Page"));
    m_number->setPrefix(tr("Page") + ' ');
    m_number->setRange(1, 1);
    m_number->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_number->setKeyboardTracking(false);
    auto* controls = new QHBoxLayout;
    for (const int step : {-1, 1}) {
        auto* button = new QToolButton;
        button->setObjectName(step < 0 ? "pageBack" : "pageOn");
        button->setAccessibleName(step < 0 ? tr("Previous page") : tr("Next page"));
        button->setToolTip(button->accessibleName());
        button->setArrowType(step < 0 ? Qt::LeftArrow : Qt::RightArrow);
        connect(button, &QToolButton::clicked, this, [this, step] { m_number->stepBy(step); });
        controls->addWidget(button);
    }
    controls->insertWidget(1, m_number);
    auto* hint = new ElidedLabel;
    hint->setLine(tr("Drag to draw a table or move an edge. Right-click for more."));
    controls->addWidget(hint, 1);
    m_scroll->setWidget(m_canvas);
    m_scroll->setWidgetResizable(true);
    m_scroll->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(0, 0, 0, 0);
    rows->addLayout(controls);
    rows->addWidget(m_scroll);

    connect(m_number, &QSpinBox::valueChanged, this, &PageView::turnTo);
    connect(m_canvas, &PageCanvas::clicked, this, [this](QPointF point) { Q_EMIT clicked(m_number->value(), point); });
    connect(m_canvas, &PageCanvas::tableDrawn, this, &PageView::takeTable);
    connect(m_canvas, &QWidget::customContextMenuRequested, this, &PageView::openMenu);
}

void PageView::setFile(const QString& identity, const StreamOpener& open, const OptionText& options,
                       std::vector<PagePart> parts)
{
    m_open = open;
    m_options = options;
    m_parts = std::move(parts);
    if (std::exchange(m_identity, identity) == identity)
        return showParts();
    m_shown = nullptr;
    m_outlined = {};
    turnTo(m_parts.empty() ? 1 : m_parts.front().place.page);
}

void PageView::showPlace(const PagePlace& place)
{
    m_outlined = place;
    if (place.page != m_number->value())
        return turnTo(place.page);
    showParts();
    scrollToOutline();
}

void PageView::turnTo(int page)
{
    const QSignalBlocker quietly(m_number);
    m_number->setMaximum(std::max(m_shown ? m_shown->file.pageCount() : 1, page));
    m_number->setValue(page);
    m_canvas->setPage({}, {}, tr("Drawing the page…"));
    m_drawing.start([last = m_shown, open = m_open, page](Job&) { return openPage(last, open, page); },
                    [this](const Result<std::shared_ptr<const OpenPage>>& opened) {
                        if (!opened)
                            return m_canvas->setPage({}, {}, opened.error().text());
                        m_shown = *opened;
                        m_number->setMaximum(m_shown->file.pageCount());
                        m_number->setSuffix(tr(" of %1").arg(m_shown->file.pageCount()));
                        m_canvas->setPage(m_shown->image, m_shown->text.printed.size, {});
                        showParts();
                        // The canvas has its new height only after the next layout.
                        QTimer::singleShot(0, this, &PageView::scrollToOutline);
                    });
}

void PageView::showParts()
{
    std::vector<PagePart> parts;
    std::ranges::copy_if(m_parts, std::back_inserter(parts),
                         [&](const PagePart& part) { return part.place.page == m_number->value(); });
    m_canvas->setParts(std::move(parts));
    const QRectF outline = m_outlined.page == m_number->value() ? m_outlined.box : QRectF();
    m_canvas->setOutline(outline);
    // Print of the usual size can be read at this width. A page to draw on is better seen whole.
    constexpr int readableWidth = 760;
    m_canvas->setMinimumWidth(outline.isNull() ? 0 : readableWidth);
    QTimer::singleShot(0, this, &PageView::scrollToOutline);
}

void PageView::scrollToOutline()
{
    const auto first =
        std::ranges::find(m_parts, m_number->value(), [](const PagePart& part) { return part.place.page; });
    const QRectF box = m_outlined.page == m_number->value() ? m_outlined.box
                       : first != m_parts.end()             ? first->place.box
                                                            : QRectF();
    const QPoint place = m_canvas->pixelOf(box.topLeft());
    m_scroll->ensureVisible(place.x(), place.y(), m_scroll->width() / 4, m_scroll->height() / 3);
}

void PageView::addHint(const QString& option, const QString& value)
{
    OptionText options = m_options;
    // A table that is drawn again takes the place of what was drawn for its header.
    options[option].removeIf([&](const QString& old) { return old.section('|', 0, 0) == value.section('|', 0, 0); });
    options[option] << value;
    Q_EMIT optionsChanged(options);
}

void PageView::takeTable(const PagePart& part)
{
    std::vector<QPointF> edges;
    for (const double edge : part.edges)
        edges.emplace_back(edge, edge);
    // A table that was found ends at its text, and the next report's may be wider.
    const double room = edges.empty() ? 0 : 12;
    const QRectF area =
        part.isTurned ? part.place.box.adjusted(0, -room, 0, room) : part.place.box.adjusted(-room, 0, room, 0);
    if (const std::optional<DrawnTable> drawn =
            m_shown && !m_drawing.isRunning() ? pdf::drawnTableAt(m_shown->text, area, edges) : std::nullopt)
        addHint("page-table", drawn->spelled());
}

void PageView::openMenu(QPoint position)
{
    if (!m_shown || m_drawing.isRunning())
        return;
    const QPointF point = m_canvas->pointAt(position);
    QMenu* menu = popupMenu(this);
    if (const PagePart* under = m_canvas->partAt(point)) {
        PagePart part = *under;
        const int edge = m_canvas->edgeAt(part, point);
        if (edge < 0)
            part.edges.push_back(part.isTurned ? point.y() : point.x());
        else
            part.edges.erase(part.edges.begin() + edge);
        menu->addAction(edge < 0 ? tr("Split the column here") : tr("Join these two columns"), this,
                        [this, part] { takeTable(part); });
    }
    const QString label = pdf::labelAt(m_shown->text, point);
    if (!label.isEmpty() && label.front().isLetter())
        menu->addAction(withoutMnemonics(tr("%1 is the label of a field").arg(inQuotes(label))), this,
                        [this, label] { addHint("page-field", label); });
    QStringList headings = pdf::headingsOf(m_shown->text).mid(0, 2);
    if (!label.isEmpty() && label.front().isLetter())
        headings.prepend(label);
    headings.removeDuplicates();
    menu->addSeparator();
    for (const QString& heading : headings)
        menu->addAction(withoutMnemonics(tr("Leave out the pages that have %1").arg(inQuotes(heading))), this,
                        [this, heading] { addHint("skip-pages", heading); });
    OptionText plain = m_options;
    for (const QString& option : pageHintsIn(m_options).keys())
        plain.remove(option);
    if (plain != m_options) {
        menu->addSeparator();
        menu->addAction(tr("Forget what was drawn, marked and left out"), this,
                        [this, plain] { Q_EMIT optionsChanged(plain); });
    }
    menu->isEmpty() ? menu->deleteLater() : menu->popup(m_canvas->mapToGlobal(position));
}

} // namespace cupel::ui
