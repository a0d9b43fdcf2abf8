#include "ui/lineage/lineage_pane.h"

#include "core/base/text.h"
#include "core/bronze/sheet_listing.h"
#include "ui/lineage/flow_dialog.h"
#include "ui/look/widgets.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QEvent>
#include <QGuiApplication>
#include <QHeaderView>
#include <QPushButton>
#include <QScrollArea>
#include <QTableWidget>
#include <QToolButton>

namespace cupel::ui {
namespace {

constexpr size_t mostBeaten = 8;
constexpr int excerptColumns = 3;

QLayout* headingOf(const LineageStep& step)
{
    auto* heading = new QHBoxLayout;
    heading->addWidget(caption(nameOf(step.layer)));
    if (step.severity != Severity::Valid) {
        auto* icon = new QLabel;
        icon->setPixmap(iconOf(step.severity).pixmap(13));
        heading->addWidget(icon);
    }
    heading->addStretch();
    return heading;
}

} // namespace

LineagePane::LineagePane(Session& session)
    : m_session(session), m_scroll(new QScrollArea),
      m_copy(toolButton("copyLineage", "copy", tr("Copy lineage"), false)),
      m_flow(toolButton("showFlow", "flow", tr("Show the column's flow"), false))
{
    setObjectName("lineage");
    m_scroll->setAccessibleName(tr("Lineage"));
    m_scroll->setWidgetResizable(true);
    m_scroll->setFrameShape(QFrame::NoFrame);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 6, 4, 6);
    auto* heading = new QHBoxLayout;
    heading->addWidget(caption(tr("Lineage")), 1);
    heading->addWidget(m_flow);
    heading->addWidget(m_copy);
    QToolButton* close = toolButton("closeLineage", "close", tr("Close until a value is selected"), false);
    heading->addWidget(close);
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    column->addLayout(heading);
    connect(m_copy, &QToolButton::clicked, this, &LineagePane::copy);
    connect(m_flow, &QToolButton::clicked, this,
            [this] { present(new FlowDialog(m_snapshot, m_subject.column, this)); });
    column->addWidget(m_scroll);
    connect(&session, &Session::inspected, this, &LineagePane::inspect);
    inspect({}, {});
}

Result<LineagePane::Traced> LineagePane::trace(const Snapshot& snapshot, const Subject& subject)
{
    Traced traced;
    CUPEL_ASSIGN(traced.lineage, lineageOf(*snapshot.gold, subject, mostBeaten));
    const Subject& source = traced.lineage.source;
    if (!source.cell)
        return traced;
    const Table& table = snapshot.bronze().table(source.table);
    Excerpt& excerpt = traced.excerpt;
    excerpt.marked = *source.cell;
    excerpt.rows =
        rowRange(std::max<int64_t>(0, excerpt.marked.row - 2), std::min(table.grid->rowCount, excerpt.marked.row + 3));
    if (const int64_t header = table.layout.firstRecordLine() - 1;
        !table.layout.isTransposed && table.layout.headerLines > 0 && !excerpt.rows.empty() &&
        header < excerpt.rows.front())
        excerpt.rows.insert(excerpt.rows.begin(), header);
    excerpt.firstColumn = std::max(0, std::min(excerpt.marked.column - 1, table.grid->columnCount - excerptColumns));
    const ListingPtr sheet = sheetListing(snapshot.bronze().store, table.grid, {});
    for (int column = excerpt.firstColumn;
         column < std::min(table.grid->columnCount, excerpt.firstColumn + excerptColumns); ++column) {
        CUPEL_ASSIGN(excerpt.columns.emplace_back(), sheet->read(excerpt.rows, column));
    }
    return traced;
}

void LineagePane::inspect(const SnapshotPtr& snapshot, const Subject& subject)
{
    m_trace.drop();
    m_subject = {};
    m_text.clear();
    m_copy->setEnabled(false);
    m_flow->setEnabled(false);
    if (subject.isEmpty())
        return showText(tr("Select a cell in any tab to see where its value came from, or where it went."));
    m_trace.start([snapshot, subject](Job&) { return trace(*snapshot, subject); },
                  [this, snapshot, subject](const Result<Traced>& traced) {
                      m_snapshot = snapshot;
                      m_subject = subject;
                      m_text = traced ? describeLineage(traced->lineage, m_session.project()->path(), snapshot->state)
                                      : QString();
                      m_copy->setEnabled(traced.has_value());
                      m_flow->setEnabled(subject.column >= 0);
                      traced ? showTraced(*traced) : showText(traced.error().text());
                  });
}

void LineagePane::copy()
{
    if (m_text.isEmpty())
        return;
    QGuiApplication::clipboard()->setText(m_text);
    Q_EMIT m_session.announced({tr("The lineage is copied, as text.")}, Severity::Valid);
}

void LineagePane::changeEvent(QEvent* event)
{
    // Its links and its excerpt have the theme's colours written into them.
    if (event->type() == QEvent::PaletteChange && !m_subject.isEmpty())
        inspect(m_snapshot, Subject(m_subject));
}

QVBoxLayout* LineagePane::startPage()
{
    // The old page may be the one whose link is being followed.
    if (QWidget* old = m_scroll->takeWidget())
        old->deleteLater();
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(0, 4, 8, 4);
    column->setSpacing(2);
    m_scroll->setWidget(page);
    return column;
}

void LineagePane::showText(const QString& text)
{
    QVBoxLayout* column = startPage();
    column->addWidget(paragraph(text, Tone::Muted));
    column->addStretch();
}

void LineagePane::showTraced(const Traced& traced)
{
    const Lineage& lineage = traced.lineage;
    QVBoxLayout* column = startPage();

    for (const LineageStep& step : lineage.steps) {
        if (!m_subject.aggregate || &step == &lineage.steps.front())
            column->addLayout(headingOf(step));
        column->addWidget(linkTo(step.layer, step.subject, step.title));
        if (!step.detail.isEmpty())
            column->addWidget(
                paragraph(step.detail, step.severity == Severity::Valid ? Tone::Muted : toneOf(step.severity)));
        column->addSpacing(9);
    }
    if (!traced.excerpt.columns.empty()) {
        auto* button = new QPushButton(tr("Show in source"));
        button->setObjectName("showInSource");
        connect(button, &QPushButton::clicked, this,
                [this, source = lineage.source] { follow(Layer::Source, source); });
        column->addWidget(excerptOf(traced.excerpt));
        column->addSpacing(6);
        column->addWidget(button, 0, Qt::AlignLeft);
    }
    addBeaten(*column, lineage);
    column->addStretch();
}

/// Only a value that differs was beaten. The others agree, and are counted.
void LineagePane::addBeaten(QVBoxLayout& column, const Lineage& lineage)
{
    const int64_t more =
        lineage.beatenCount - lineage.agreeingCount - std::ranges::count(lineage.beaten, false, &BeatenValue::agrees);
    column.addSpacing(9);
    for (const BeatenValue& beaten : lineage.beaten) {
        if (beaten.agrees)
            continue;
        column.addWidget(linkTo(Layer::Source, beaten.source.subject,
                                tr("It beat %1 in %2").arg(beaten.value, beaten.source.place())));
        column.addWidget(paragraph(tr("because %1").arg(beaten.reason), Tone::Muted));
    }
    if (more > 0)
        column.addWidget(paragraph(tr("It also beat %1 more.").arg(grouped(more)), Tone::Muted));
    if (lineage.agreeingCount > 0)
        column.addWidget(paragraph(
            counted(lineage.agreeingCount, tr("%1 other cell says the same."), tr("%1 other cells say the same.")),
            Tone::Muted));
}

QWidget* LineagePane::linkTo(Layer layer, const Subject& subject, const QString& text)
{
    const QString shown = text.size() > 200 ? text.left(200) + QChar(u'…') : text;
    QLabel* label = paragraph(shown);
    label->setObjectName("lineageStep");
    label->setAccessibleName(shown);
    if (subject.isEmpty())
        return label;
    label->setTextFormat(Qt::RichText);
    // A zero-width space lets a long name wrap.
    label->setText(
        QStringLiteral("<a href='#' style='text-decoration:none; color:%1'>%2</a>")
            .arg(colourOf(Tone::Accent).name(), shown.toHtmlEscaped().replace('_', QStringLiteral("_\u200b"))));
    label->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    connect(label, &QLabel::linkActivated, this, [this, layer, subject] { follow(layer, subject); });
    return label;
}

QWidget* LineagePane::excerptOf(const Excerpt& excerpt) const
{
    auto* table = new QTableWidget(static_cast<int>(excerpt.rows.size()), static_cast<int>(excerpt.columns.size()));
    table->setObjectName("sourceExcerpt");
    table->setAccessibleName(tr("The cells around the source cell"));
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionMode(QAbstractItemView::NoSelection);
    table->setFocusPolicy(Qt::NoFocus);
    table->setWordWrap(false);
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    for (int column = 0; column < table->columnCount(); ++column) {
        table->setHorizontalHeaderItem(column,
                                       new QTableWidgetItem(toQString(columnLetters(excerpt.firstColumn + column))));
        for (int row = 0; row < table->rowCount(); ++row) {
            auto* item = new QTableWidgetItem(toQString(excerpt.columns[column][row].substr(0, 200)).simplified());
            item->setToolTip(plainToolTip(item->text()));
            if (excerpt.marked == CellPosition{excerpt.rows[row], excerpt.firstColumn + column}) {
                QFont bold = font();
                bold.setBold(true);
                item->setFont(bold);
                item->setBackground(palette().highlight());
            }
            table->setItem(row, column, item);
            table->setVerticalHeaderItem(row, new QTableWidgetItem(QString::number(excerpt.rows[row] + 1)));
        }
    }
    const int marked = excerpt.marked.column - excerpt.firstColumn;
    if (marked < table->columnCount() && excerpt.columns[marked].bytes().size() < excerpt.rows.size() * 16)
        table->horizontalHeader()->setSectionResizeMode(marked, QHeaderView::ResizeToContents);
    table->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table->setFixedHeight(table->verticalHeader()->length() + fontMetrics().height() + 12);
    return table;
}

void LineagePane::follow(Layer layer, const Subject& subject)
{
    // A subject's indexes are those of its own snapshot, which may be an older one or one as of an earlier time.
    const ProjectView& now = *m_session.projectView();
    Subject here = subject;
    here.table = subject.table < 0 ? -1 : now.bronze().indexOf(m_snapshot->bronze().tables[subject.table].entry->id);
    if (subject.column >= 0 && (subject.table >= 0 || m_snapshot->state.isEmpty()))
        here.column = now.silver().columnIndex(m_snapshot->silver->columns[subject.column]->columnId);
    here.findingGroup = -1;
    if (subject.table < 0 ||
        (here.table >= 0 && &now.bronze().table(here.table) == &m_snapshot->bronze().table(subject.table)))
        Q_EMIT m_session.revealRequested(layer, here);
    else
        Q_EMIT m_session.announced({tr("That file has since been removed, read again or laid out anew, so it cannot be "
                                       "shown. The excerpt is as it was.")},
                                   Severity::Warning);
}

} // namespace cupel::ui
