#include "ui/board/board.h"

#include "core/base/text.h"
#include "core/commands/bulk_edits.h"
#include "ui/board/column_dialog.h"
#include "ui/board/map_to_dialog.h"
#include "ui/board/mapping_dialog.h"
#include "ui/look/widgets.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace cupel::ui {

Board::Board(Session& session)
    : m_session(session), m_attributes(new AttributeList), m_columns(new ColumnList),
      m_connectors(new Connectors(*m_attributes, *m_columns)),
      m_attributeSearch(searchField("attributeSearch", tr("Search"))),
      m_createColumns(toolButton("createColumns", "table", tr("Create columns"))),
      m_newColumn(new DropButton("newColumnZone", "add", tr("New column"),
                                 tr("Drop an attribute here to make a column from its name and type"))),
      m_ignore(new DropButton("ignoreZone", "ignore", tr("Ignore"),
                              tr("Drop an attribute here to say that gold does not need it"))),
      m_hint(new ElidedLabel)
{
    setObjectName("board");
    m_hint->setObjectName("whatIf");
    m_createColumns->setToolTip(tr("Make and map a column for each attribute that needs mapping"));
    m_accept = toolButton("acceptSuggestions", "check", {});
    m_accept->setToolTip(tr("Map every attribute whose suggestion is confident, as one step"));
    m_accept->hide();
    arrange();
    connectLists();
    connect(m_accept, &QToolButton::clicked, this, &Board::acceptSuggestions);
    connect(&session, &Session::adviceChanged, this, &Board::followAdvice);
    connect(m_createColumns, &QToolButton::clicked, this, &Board::createColumnsForUnmapped);
    connect(m_newColumn, &DropButton::dropped, this, &Board::makeColumns);
    connect(m_ignore, &DropButton::dropped, this,
            [this](const Picked& attributes) { map(attributes, {}, MapMode::Instead); });
    connect(m_newColumn, &QPushButton::clicked, this, [this] {
        const Picked attributes = m_attributes->picked();
        const bool isAnyUnmapped =
            std::ranges::count(attributes.entries, MappingState::Unmapped, &BoardEntry::state) > 0;
        isAnyUnmapped ? makeColumns(attributes) : addColumn();
    });
    connect(m_ignore, &QPushButton::clicked, this, [this] {
        if (m_attributes->picked().entries.empty())
            return m_hint->setLine(tr("Select an attribute first, or drag one here."));
        map(m_attributes->picked(), {}, MapMode::Instead);
    });
    connect(&session, &Session::projectViewChanged, this, &Board::follow);
    connect(&session, &Session::revealRequested, this, &Board::reveal);
}

void Board::arrange()
{
    QLineEdit* columnSearch = searchField("columnSearch", tr("Search"));
    QToolButton* add = toolButton("addColumn", "add", tr("Add a canonical column"), false);
    connect(m_attributeSearch, &QLineEdit::textChanged, m_attributes, &AttributeList::setSearch);
    connect(columnSearch, &QLineEdit::textChanged, m_columns, &ColumnList::setSearch);
    connect(add, &QToolButton::clicked, this, &Board::addColumn);
    const auto rowOf = [](std::initializer_list<QWidget*> widgets, int stretched) {
        auto* row = new QHBoxLayout;
        for (QWidget* widget : widgets)
            row->addWidget(widget, row->count() == stretched ? 1 : 0);
        return row;
    };
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 6, 8, 6);
    grid->setHorizontalSpacing(0);
    grid->setVerticalSpacing(5);
    grid->addLayout(rowOf({caption(tr("Vendor attributes")), m_attributeSearch}, 1), 0, 0);
    grid->addWidget(m_attributes, 1, 0);
    grid->addWidget(m_connectors, 1, 1);
    grid->addLayout(rowOf({caption(tr("Canonical columns")), columnSearch, add}, 1), 0, 2);
    grid->addWidget(m_columns, 1, 2);
    grid->addLayout(rowOf({m_hint, m_accept, m_createColumns, m_newColumn, m_ignore}, 0), 2, 0, 1, 3);
    grid->setColumnStretch(0, 9);
    grid->setColumnStretch(2, 11);
    for (QLayout* row : grid->findChildren<QHBoxLayout*>())
        row->setSpacing(8);
}

void Board::connectLists()
{
    connect(m_attributes, &AttributeList::mapRequested, this, &Board::openMapTo);
    connect(m_attributes, &AttributeList::unmapRequested, this, [this] { unmap(m_attributes->picked()); });
    connect(m_attributes, &QWidget::customContextMenuRequested, this, &Board::openAttributeMenu);
    connect(m_attributes, &QListWidget::itemDoubleClicked, this, [this] {
        const int entry = m_attributes->currentIndexOfRow();
        if (entry >= 0 && !m_session.projectView()->entries[entry].columns.empty())
            openMapping(entry, m_session.projectView()->entries[entry].columns.front());
        else
            openMapTo();
    });
    connect(m_attributes, &AttributeList::suggestionClicked, this, [this](int entry) {
        if (!candidatesFor(entry).empty())
            accept(entry, candidatesFor(entry).front());
    });
    connect(m_attributes, &QListWidget::itemSelectionChanged, this,
            [this] { showWhatIf({}, nullptr, MapMode::Instead); });
    connect(m_columns, &ColumnList::hovered, this, &Board::showWhatIf);
    connect(m_columns, &ColumnList::dropped, this, &Board::map);
    connect(m_columns, &ColumnList::editRequested, this, &Board::editColumn);
    connect(m_columns, &ColumnList::mappingOpened, this, &Board::openMapping);
    connect(m_columns, &QWidget::customContextMenuRequested, this, &Board::openColumnMenu);
    connect(m_columns, &ColumnList::unmapRequested, this, [this](int entry, int column) {
        const ProjectView& projectView = *m_session.projectView();
        m_session.apply([from = projectView.entries[entry].ref, id = projectView.silver().columns[column]->columnId](
                            Edit& edit) { return unmapAttribute(edit, from, id); });
    });
}

void Board::focusAttributes()
{
    m_attributes->setFocus();
    if (m_attributes->selectedItems().isEmpty() && m_attributes->count() > 1)
        m_attributes->setCurrentRow(1, QItemSelectionModel::ClearAndSelect);
}

void Board::follow()
{
    const ProjectViewPtr projectView = m_session.projectView();
    m_attributes->setProjectView(projectView);
    m_columns->setProjectView(projectView);
    m_connectors->setProjectView(projectView);
    const bool isOneFile =
        !projectView->scope.empty() && projectView->bronze().tables[projectView->scope.front()].delivery ==
                                           projectView->bronze().tables[projectView->scope.back()].delivery;
    m_createColumns->setText(isOneFile ? tr("Create columns from this file") : tr("Create columns from these files"));
    // Once there are mappings, the same command is still in the menus, where it is harder to hit by mistake.
    m_createColumns->setVisible(!projectView->review.unmapped.empty() &&
                                std::ranges::count(projectView->entries, MappingState::Mapped, &BoardEntry::state) ==
                                    0);
    showWhatIf({}, nullptr, MapMode::Instead);
}

void Board::reveal(Layer layer, const Subject& subject)
{
    const std::vector<BoardEntry>& entries = m_session.projectView()->entries;
    const auto entry = std::ranges::find_if(entries, [&](const BoardEntry& candidate) {
        return std::ranges::any_of(candidate.occurrences, [&](Occurrence o) {
            return o.table == subject.table && o.attribute == subject.attribute;
        });
    });
    if (layer != Layer::Mapping || entry == entries.end())
        return;
    m_attributeSearch->clear();
    m_attributes->showRow(static_cast<int>(entry - entries.begin()));
    m_columns->showRow(subject.column);
    m_attributes->setFocus();
}

void Board::showWhatIf(const Picked& attributes, const CanonicalColumn* column, MapMode mode)
{
    m_whatIf.drop();
    setTone(m_hint, Tone::Muted);
    if (const std::span<const Candidate> candidates = candidatesFor(m_attributes->currentIndexOfRow());
        !column && !candidates.empty())
        return m_hint->setLine(candidates.front().columnName + ": " + candidates.front().reason);
    if (!column)
        return m_hint->setLine(m_session.projectView()->review.unmapped.empty()
                                   ? QString()
                                   : tr("Drag an attribute onto its column, or press Enter on it."));
    if (attributes.entries.size() > 1) {
        const QString lost =
            describeOverwritten(attributes.projectView->snapshot->catalog(), attributes.refs(), column->columnId, mode);
        setTone(m_hint, lost.isEmpty() ? Tone::Muted : Tone::Warning);
        return m_hint->setLine(
            lost.isEmpty() ? tr("Map %1 attributes to %2").arg(QString::number(attributes.entries.size()), column->name)
                           : lost);
    }
    m_hint->setLine(tr("Checking…"));
    m_whatIf.start([project = m_session.project(), from = attributes.entries.front().ref, id = column->columnId,
                    mode](Job& job) { return whatIfMapped(*project, from, id, mode, job); },
                   [this](const Result<WhatIf>& outcome) {
                       const WhatIf shown = outcome ? *outcome : WhatIf{outcome.error().text(), Severity::Fatal};
                       m_columns->setWhatIf(shown);
                       m_hint->setLine(shown.text);
                       setTone(m_hint, toneOf(shown.severity));
                   });
}

void Board::map(const Picked& attributes, const CanonicalColumn& column, MapMode mode)
{
    const auto command = [refs = attributes.refs(), id = column.columnId, mode](Edit& edit) {
        return mapAttributes(edit, refs, id, mode);
    };
    m_session.apply(command, [session = &m_session, name = column.name](const Result<Report>& report) {
        report ? Q_EMIT session->columnChanged(name) : session->announceError(report.error());
    });
}

void Board::makeColumns(const Picked& attributes)
{
    const auto command = [attributes](Edit& edit) {
        return createColumns(edit, attributes.projectView->bronze(), attributes.entries);
    };
    m_session.apply(
        command, [session = &m_session, isOne = attributes.entries.size() == 1](const Result<Report>& report) {
            if (!report)
                session->announceError(report.error());
            else if (isOne)
                Q_EMIT session->columnChanged(session->project()->catalog()->all<CanonicalColumn>().back().name);
        });
}

void Board::createColumnsForUnmapped()
{
    if (const ProjectViewPtr projectView = m_session.projectView())
        makeColumns({projectView, projectView->review.unmapped});
}

void Board::unmap(const Picked& attributes)
{
    m_session.apply([entries = attributes.entries](Edit& edit) -> Status {
        for (const BoardEntry& entry : entries)
            CUPEL_TRY(setMappings(edit, entry.ref, {}));
        if (entries.size() > 1)
            edit.setName(tr("Unmap %1 attributes").arg(entries.size()));
        return {};
    });
}

void Board::openMapTo()
{
    const Picked attributes = m_attributes->picked();
    if (attributes.entries.empty())
        return;
    auto* dialog = new MapToDialog(m_session, attributes, this);
    connect(dialog, &MapToDialog::columnChosen, this,
            [this, attributes](const CanonicalColumn& column, MapMode mode) { map(attributes, column, mode); });
    connect(dialog, &MapToDialog::newColumnChosen, this, [this, attributes] { makeColumns(attributes); });
    present(dialog);
}

void Board::openMapping(int entry, int column)
{
    const ProjectView& projectView = *m_session.projectView();
    for (const Mapping& mapping : mappingsOf(projectView.snapshot->catalog(), projectView.entries[entry].ref))
        if (projectView.silver().columnIndex(mapping.columnId) == column)
            present(new MappingDialog(m_session, mapping, projectView.entries[entry].occurrences.back().table, this));
}

void Board::addColumn()
{
    if (m_session.projectView())
        present(new ColumnDialog(m_session, {.dataset = m_session.dataset()}, this));
}

void Board::editColumn(int column)
{
    present(new ColumnDialog(m_session, *m_session.projectView()->silver().columns[column], this));
}

} // namespace cupel::ui
