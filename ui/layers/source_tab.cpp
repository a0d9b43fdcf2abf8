#include "ui/layers/source_tab.h"

#include "core/bronze/deliveries.h"
#include "core/bronze/page_cells.h"
#include "core/bronze/table_builder.h"
#include "core/read/layout/fields.h"
#include "core/silver/listings/listings.h"
#include "ui/layers/layout_menu.h"
#include "ui/layers/shape_strip.h"
#include "ui/look/widgets.h"
#include "ui/pages/page_view.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QToolButton>

namespace cupel::ui {

SourceTab::SourceTab(Session& session, QWidget* parent)
    : GridPane(session, "source", parent), m_tables(new QComboBox),
      m_layoutButton(toolButton("layoutButton", "layout", tr("Layout"))),
      m_shapesButton(toolButton("shapesButton", "shapes", tr("Shapes"))), m_shapes(new ShapeStrip),
      m_pages(new PageView)
{
    view().setAccessibleName(tr("Source"));
    view().listingModel().setAlignsByLook(true);
    m_tables->setObjectName("sourceTables");
    m_tables->setAccessibleName(tr("Table"));
    m_tables->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_tables->setMinimumContentsLength(20);
    controls().addWidget(m_tables);
    controls().addWidget(m_layoutButton);
    controls().addWidget(m_shapesButton);
    m_shapesButton->setCheckable(true);
    m_shapesButton->setToolTip(tr("Other ways to make records of this table"));
    addOverRows(m_shapes);
    m_shapes->hide();
    connect(m_shapesButton, &QToolButton::toggled, this, &SourceTab::showShapes);
    connect(m_shapes, &ShapeStrip::chosen, this, [this](const ShapeChoice& choice) {
        const BronzePtr bronze = m_session.projectView()->silver().bronze;
        if (const int table = bronze->indexOf(m_tableId);
            table >= 0 && bronze->tables[table].table->grid == m_shaped->grid)
            m_session.apply([=](Edit& edit) {
                return chooseShape(edit, *bronze, table, choice.proposal).and_then([&] {
                    return layOutAlike(edit, *bronze, table);
                });
            });
    });

    body().addWidget(m_pages, 1);
    body().setStretch(0, 1);
    m_pages->hide();
    connect(this, &GridPane::currentChanged, this, &SourceTab::outlineCurrent);
    connect(m_pages, &PageView::clicked, this, &SourceTab::revealPoint);
    connect(m_pages, &PageView::optionsChanged, this, [this](const OptionText& options) {
        const Bronze& bronze = m_session.projectView()->bronze();
        if (const int table = bronze.indexOf(m_tableId); table >= 0)
            m_session.reread(bronze.tables[table].delivery->id, options);
    });

    connect(&session, &Session::projectViewChanged, this, &SourceTab::listTables);
    connect(m_tables, &QComboBox::activated, this, [this] {
        m_tableId = m_ids.value(m_tables->currentIndex());
        showTable();
    });
    connect(this, &GridPane::menuOpening, this, &SourceTab::fillMenu);
    connect(m_layoutButton, &QToolButton::clicked, this, [this] {
        QMenu* menu = popupMenu(this);
        fillMenu(menu);
        menu->popup(m_layoutButton->mapToGlobal(m_layoutButton->rect().bottomLeft()));
    });
}

void SourceTab::revealCell(const Subject& subject)
{
    m_tableId = m_session.projectView()->bronze().tables[subject.table].entry->id;
    listTables();
    reveal(subject);
}

void SourceTab::listTables()
{
    const ProjectView& projectView = *m_session.projectView();
    const bool isNewSelection = std::exchange(m_selection, projectView.selection) != projectView.selection;
    const Bronze& bronze = projectView.bronze();
    QStringList titles;
    m_ids.clear();
    for (int index = 0; index < std::ssize(bronze.tables); ++index) {
        const BronzeTable& table = bronze.tables[index];
        if (!projectView.selection.contains(table) && (table.entry->id != m_tableId || isNewSelection))
            continue;
        const QString part = bronze.partName(index);
        titles << (part.isEmpty() ? table.delivery->fileName : table.delivery->fileName + ", " + part);
        m_ids << table.entry->id;
    }
    if (std::exchange(m_titles, titles) != titles) {
        m_tables->clear();
        m_tables->addItems(titles);
    }
    m_tables->setCurrentIndex(std::max(0, static_cast<int>(m_ids.indexOf(m_tableId))));
    m_tableId = m_ids.value(m_tables->currentIndex());
    showTable();
}

void SourceTab::showTable()
{
    const ProjectViewPtr projectView = m_session.projectView();
    const int index = projectView->bronze().indexOf(m_tableId);
    m_layoutButton->setEnabled(index >= 0);
    m_fieldsAbove.clear();
    showPages(projectView->silver().bronze, index);
    m_shapesButton->setEnabled(index >= 0);
    // They open by themselves for a table that waits for one, and stay open to show what was chosen.
    if (const TablePtr shown = index < 0 ? nullptr : projectView->bronze().tables[index].table; shown != m_shaped) {
        const bool isOther = !shown || !m_shaped || shown->grid != m_shaped->grid;
        const QSignalBlocker quietly(m_shapesButton);
        m_shapesButton->setChecked((shown && !shown->layout.likelyShape.isEmpty()) ||
                                   (!isOther && m_shapesButton->isChecked()));
        m_shaped = shown;
        if (isOther)
            m_shapes->setChoices({});
        showShapes();
    }
    if (index < 0) {
        setNote({}, Tone::Muted);
        return setContent({projectView->snapshot, {}, {}, tr("Drop a vendor's files here, or choose “Add files”.")});
    }
    const BronzeTable& table = projectView->bronze().tables[index];
    QString note = table.delivery->readAs + "; " + describeTable(*table.table) + '.';
    if (table.entry->dataset.isEmpty())
        note = tr("This table is left out. “Layout” takes it back in.");
    else if (looksLong(*table.table))
        note += ' ' + tr("It seems to have one result per row: see “Layout”.");
    setNote(note, Tone::Muted);
    setContent({projectView->snapshot,
                [projectView, index](Job&) { return sourceListing(projectView->snapshot->silver, index); },
                QString::number(table.entry->gridId),
                {}});

    const auto look = [projectView, shown = table.table](Job&) {
        return lookAt(*projectView->bronze().store, *shown->grid, [&](const SheetView& sheet) {
            return Result<std::vector<Field>>(fieldsAbove(sheet, shown->layout));
        });
    };
    // A sheet that cannot be read says so in the grid.
    m_lookAbove.start(look, [this](const Result<std::vector<Field>>& fields) {
        m_fieldsAbove = fields.value_or(std::vector<Field>());
    });
}

void SourceTab::showPages(const BronzePtr& bronze, int table)
{
    m_pages->setVisible(table >= 0 && !bronze->table(table).grid->pageParts.empty());
    if (m_pages->isHidden())
        return;
    const Delivery& delivery = *bronze->tables[table].delivery;
    std::vector<PagePart> parts = bronze->table(table).grid->pageParts;
    QSet<const Grid*> seen{bronze->table(table).grid.get()};
    for (const BronzeTable& other : bronze->tables)
        if (const Grid* grid = other.table->grid.get(); other.delivery->id == delivery.id && !seen.contains(grid)) {
            seen << grid;
            std::ranges::copy(grid->pageParts, std::back_inserter(parts));
        }
    const Original original = bronze->received->originals.at(delivery.originalId);
    m_pages->setFile(
        original.sha256, [bronze, original] { return openerOf(*bronze->store, original)(); }, delivery.readOptions,
        std::move(parts));
}

void SourceTab::outlineCurrent()
{
    const std::optional<CellPosition> current = view().currentCell();
    if (m_pages->isHidden() || !current || !m_shaped)
        return;
    const CellPosition cell{view().listingModel().listing()->rowNumber(current->row), current->column};
    m_placing.start([store = m_session.projectView()->bronze().store, grid = m_shaped->grid,
                     cell](Job&) { return pagePlaceOf(*store, *grid, cell); },
                    [this](const Result<std::optional<PagePlace>>& place) {
                        if (const std::optional<PagePlace> found = place.value_or(std::nullopt))
                            m_pages->showPlace(*found);
                    });
}

void SourceTab::revealPoint(int page, QPointF point)
{
    const BronzePtr bronze = m_session.projectView()->silver().bronze;
    const auto find = [bronze, shown = bronze->indexOf(m_tableId), page, point](Job&) -> Result<Subject> {
        for (int table = 0; shown >= 0 && table < std::ssize(bronze->tables); ++table) {
            if (bronze->tables[table].delivery != bronze->tables[shown].delivery)
                continue;
            CUPEL_ASSIGN(const std::optional<CellPosition> cell,
                         cellOnPage(*bronze->store, *bronze->table(table).grid, page, point));
            if (cell)
                return Subject{.table = table, .cell = cell};
        }
        return Subject();
    };
    m_placing.start(find, [this, bronze](const Result<Subject>& subject) {
        if (subject && subject->table >= 0 && bronze == m_session.projectView()->silver().bronze)
            revealCell(*subject);
    });
}

void SourceTab::showShapes()
{
    m_shapes->setVisible(m_shapesButton->isChecked());
    if (m_shapesButton->isChecked())
        m_proposing.start([store = m_session.projectView()->bronze().store,
                           table = m_shaped](Job&) { return shapeChoicesOf(*store, *table); },
                          [this, table = m_shaped](const Result<std::vector<ShapeChoice>>& choices) {
                              if (table == m_shaped)
                                  m_shapes->setChoices(choices.value_or(std::vector<ShapeChoice>()));
                          });
}

void SourceTab::fillMenu(QMenu* menu)
{
    const ProjectViewPtr projectView = m_session.projectView();
    LayoutTarget target{projectView->silver().bronze, projectView->bronze().indexOf(m_tableId)};
    if (target.table < 0)
        return;
    const ListingPtr& listing = view().listingModel().listing();
    if (std::optional<Area> area = view().selectedArea()) {
        const int64_t first = listing->rowNumber(area->firstRow);
        // Under a filter or a sort, rows that are next to each other here may not be in the sheet.
        if (listing->rowNumber(area->endRow - 1) - first == area->endRow - 1 - area->firstRow)
            target.cells = Area{first, first + area->endRow - area->firstRow, area->firstColumn, area->endColumn};
        const Subject clicked = listing->subjectAt({area->firstRow, static_cast<int>(area->firstColumn)});
        if (clicked.record >= 0 && clicked.table < std::ssize(target.bronze->tables))
            target.table = clicked.table;
    }
    if (target.table == projectView->bronze().indexOf(m_tableId))
        target.fieldsAbove = m_fieldsAbove;
    addLayoutActions(*menu, m_session, target, this);
}

} // namespace cupel::ui
