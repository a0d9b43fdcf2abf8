#include "ui/outputs/output_dialog.h"

#include "core/commands/analysis.h"
#include "core/query/outputs.h"
#include "ui/grid/conditions_field.h"
#include "ui/grid/listing_view.h"
#include "ui/look/widgets.h"
#include "ui/outputs/headings_table.h"
#include "ui/outputs/vocabulary_dialog.h"
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace cupel::ui {

namespace {

void addOutputButton(QBoxLayout& row, const char* objectName, const QString& text, const std::function<void()>& act)
{
    auto* button = new QPushButton(text);
    button->setObjectName(objectName);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, act);
    row.addWidget(button);
}

} // namespace

OutputDialog::OutputDialog(Session& session, const OutputColumns& columns, QWidget* parent)
    : EditDialog(session, tr("Output"), parent),
      m_former(!columns.empty() && columns.front().id != 0 ? columns.front().name : QString()),
      m_snapshot(session.projectView()->snapshot), m_name(new QLineEdit(m_former)), m_source(new QComboBox),
      m_sheet(new QComboBox), m_offered(new QListWidget), m_headings(new HeadingsTable), m_filter(new ConditionsField),
      m_rows(new ListingView("outputPreview"))
{
    setObjectName("outputDialog");
    m_name->setObjectName("outputName");
    m_name->setPlaceholderText(freeTableName(m_snapshot->catalog(), session.dataset(), "output"));
    m_source->setObjectName("outputSource");
    m_source->setAccessibleName(tr("Made from"));
    m_source->addItem(tr("Gold's rows"), "gold");
    m_source->addItem(tr("A row for each result"), "results");
    for (const QString& name : goldTableNames(m_snapshot->catalog(), session.dataset()))
        if (savedAs<Summary>(m_snapshot->catalog(), session.dataset(), name) ||
            savedAs<SavedQuery>(m_snapshot->catalog(), session.dataset(), name))
            m_source->addItem(name, name);
    m_offered->setObjectName("outputColumns");
    m_offered->setAccessibleName(tr("Columns"));
    m_offered->setDragDropMode(QAbstractItemView::DragOnly);
    m_offered->setMaximumWidth(240);
    m_rows->setAccessibleName(tr("Preview"));
    m_rows->setMaximumHeight(fontMetrics().height() * 9);
    auto* lists = new QHBoxLayout;
    lists->addWidget(m_offered, 1);
    lists->addWidget(m_headings, 4);
    auto* nameLabel = new QLabel(tr("&Name"));
    nameLabel->setBuddy(m_name);
    m_form->addRow(nameLabel, makeStarts());
    m_form->addRow(paragraph(tr("Drag a column onto a heading, or below them to add it. Double-click a cell to type a "
                                "heading, a text for every row, or a format."),
                             Tone::Muted));
    m_form->addRow(lists);
    m_form->addRow(makeTools());
    m_form->addRow(m_rows);
    resize(1140, 680);

    connect(m_source, &QComboBox::currentIndexChanged, this, &OutputDialog::findSource);
    connect(m_offered, &QListWidget::itemDoubleClicked, this, &OutputDialog::useColumn);
    connect(m_headings, &HeadingsTable::changed, this, &OutputDialog::preview);
    connect(m_headings, &QTableWidget::cellDoubleClicked, this, [this](int, int part) {
        if (part == HeadingsTable::Words)
            editVocabulary();
    });
    connect(m_filter, &ConditionsField::changed, this, &OutputDialog::preview);
    connect(m_sheet, &QComboBox::currentIndexChanged, this, [this](int sheet) {
        if (sheet >= 0)
            start(outputFor(*m_snapshot->silver, m_sheets[sheet], {}));
    });
    start(columns);
}

QLayout* OutputDialog::makeStarts()
{
    auto* row = new QHBoxLayout;
    row->addWidget(m_name, 1);
    row->addWidget(m_source);
    addOutputButton(*row, "openTemplate", tr("Open the receiver's &template…"), [this] {
        auto* dialog = new QFileDialog(this, tr("The receiver's template"));
        dialog->setFileMode(QFileDialog::ExistingFile);
        connect(dialog, &QFileDialog::fileSelected, this, &OutputDialog::openTemplate);
        present(dialog);
    });
    m_sheet->setObjectName("templateSheet");
    m_sheet->setAccessibleName(tr("Sheet of the template"));
    m_sheet->hide();
    row->addWidget(m_sheet);
    addOutputButton(*row, "startFromWqx", tr("EPA &WQX"), [this] {
        m_name->setPlaceholderText(freeTableName(m_snapshot->catalog(), m_session.dataset(), "wqx"));
        start(builtInOutput(*m_snapshot->silver, "wqx").value_or(OutputColumns()));
    });
    return row;
}

QLayout* OutputDialog::makeTools()
{
    auto* row = new QHBoxLayout;
    const auto changing = [this](const std::function<int(OutputColumns&, int)>& change) {
        return [this, change] {
            OutputColumns all = m_headings->columns();
            const int current = change(all, m_headings->currentRow());
            m_headings->setColumns(all, std::min(current, static_cast<int>(all.size()) - 1));
        };
    };
    addOutputButton(*row, "useColumn", tr("&Use the column"), [this] { useColumn(); });
    addOutputButton(*row, "addHeading", tr("&Add a heading"), changing([](OutputColumns& all, int) {
        all.push_back({.heading = tr("Heading %1").arg(all.size() + 1)});
        return static_cast<int>(all.size());
    }));
    addOutputButton(*row, "removeHeading", tr("&Remove"), changing([](OutputColumns& all, int current) {
        if (current >= 0)
            all.erase(all.begin() + current);
        return current;
    }));
    for (const int step : {-1, 1})
        addOutputButton(*row, step < 0 ? "moveUp" : "moveDown", step < 0 ? tr("U&p") : tr("&Down"),
                        changing([step](OutputColumns& all, int current) {
                            if (std::min(current, current + step) < 0 || current + step >= std::ssize(all))
                                return current;
                            std::swap(all[current], all[current + step]);
                            return current + step;
                        }));
    addOutputButton(*row, "editVocabulary", tr("&Vocabulary…"), [this] { editVocabulary(); });
    row->addWidget(m_filter, 1);
    return row;
}

void OutputDialog::openTemplate(const QString& path)
{
    m_opening.start([path](Job& job) { return sheetsOfTemplate(path, job); },
                    [this](const Result<std::vector<TemplateSheet>>& sheets) {
                        if (!sheets)
                            return showOutcome(sheets.error().text(), Severity::Fatal);
                        m_sheet->clear();
                        m_sheets = *sheets;
                        for (const TemplateSheet& sheet : m_sheets)
                            m_sheet->addItem(tr("Sheet: %1").arg(sheet.name));
                        m_sheet->setVisible(m_sheets.size() > 1);
                    });
}

void OutputDialog::start(const OutputColumns& columns)
{
    QStringList filters;
    for (const OutputColumn& column : columns)
        filters << column.filter;
    const QString source = columns.empty() ? "gold" : columns.front().source;
    const QSignalBlocker quiet(m_source);
    if (m_source->findData(source) < 0)
        m_source->addItem(source, source);
    m_source->setCurrentIndex(m_source->findData(source));
    m_filter->setText(filters.join(';'));
    m_headings->setColumns(columns);
    findSource();
}

void OutputDialog::findSource()
{
    m_finding.start(
        [project = m_session.project(), snapshot = m_snapshot, name = m_source->currentData().toString()](Job& job) {
            Tables tables(*project, snapshot, job);
            return tableToShow(tables, name);
        },
        [this](const Result<ListingPtr>& rows) {
            m_sourceRows = rows.value_or(listingOf({}, {}));
            const TypedColumns columns = m_sourceRows->columns();
            QHash<QString, QString> labels;
            m_offered->clear();
            for (size_t i = 0; i < columns.size(); ++i) {
                labels[columns[i].name] = columns[i].heading.isEmpty() ? columns[i].name : columns[i].heading;
                auto* item =
                    new QListWidgetItem(iconOf("grip", Tone::Muted), labels[columns[i].name].simplified(), m_offered);
                item->setData(Qt::UserRole, columns[i].name);
                item->setForeground(colourOf(columns[i].isUnfilled ? Tone::Muted : Tone::Text));
            }
            m_headings->setLabels(labels);
            m_filter->setListing(m_sourceRows);
            preview();
        });
}

/// It fills the selected heading if that is empty, and otherwise adds one.
void OutputDialog::useColumn()
{
    if (!m_offered->currentItem())
        return showOutcome(tr("Select a column on the left first."), Severity::Warning);
    const int row = m_headings->currentRow();
    const OutputColumn own = row < 0 ? OutputColumn() : m_headings->columns()[row];
    m_headings->fill((own.column + own.constant + own.pattern).isEmpty() ? row : -1,
                     m_offered->currentItem()->data(Qt::UserRole).toString());
}

void OutputDialog::editVocabulary()
{
    const int row = m_headings->currentRow();
    const int column = row < 0 || !m_sourceRows
                           ? -1
                           : static_cast<int>(m_sourceRows->headings().indexOf(m_headings->columns()[row].column));
    if (column < 0)
        return showOutcome(tr("Select a heading that a column fills."), Severity::Warning);
    askForVocabulary(this, m_sourceRows, column, m_headings->columns()[row].vocabulary,
                     [this, row](const QString& vocabulary) {
                         OutputColumns all = m_headings->columns();
                         all[row].vocabulary = vocabulary;
                         m_headings->setColumns(all, row);
                     });
}

OutputColumns OutputDialog::entered() const
{
    OutputColumns columns = m_headings->columns();
    for (OutputColumn& column : columns) {
        column.dataset = m_session.dataset();
        column.name = tableNameFor(m_name->text().trimmed().isEmpty() ? m_name->placeholderText() : m_name->text());
        column.source = m_source->currentData().toString();
        column.filter = &column == &columns.front() ? m_filter->text() : QString();
    }
    return columns;
}

Command OutputDialog::command() const
{
    return [former = m_former, columns = entered()](Edit& edit) { return saveOutput(edit, former, columns); };
}

void OutputDialog::saved()
{
    Q_EMIT m_session.tableRequested(entered().front().name);
}

void OutputDialog::preview()
{
    using Made = std::pair<ListingPtr, QStringList>;
    m_preview.start(
        [project = m_session.project(), snapshot = m_snapshot, columns = entered()](Job& job) -> Result<Made> {
            for (const OutputColumn& column : columns)
                CUPEL_TRY(DisplayFormat::validate(column.format));
            Tables tables(*project, snapshot, job);
            CUPEL_ASSIGN(const ListingPtr rows, outputListing(tables, columns));
            CUPEL_ASSIGN(const QStringList gaps, gapsOfOutput(*rows, columns, job));
            return Made{rows, gaps};
        },
        [this](const Result<Made>& made) {
            m_rows->setListing(made ? made->first : listingOf({}, {}), true);
            if (!made)
                return showOutcome(made.error().text(), Severity::Fatal);
            const QString rows = counted(made->first->rowCount(), tr("%1 row."), tr("%1 rows."));
            showOutcome(made->second.isEmpty()
                            ? rows
                            : rows + ' ' + tr("Required, and still empty: %1.").arg(made->second.join(", ")),
                        made->second.isEmpty() ? Severity::Valid : Severity::Warning);
        });
}

} // namespace cupel::ui
