#include "ui/layers/layout_menu.h"

#include "core/base/text.h"
#include "core/bronze/deliveries.h"
#include "core/bronze/shape_edits.h"
#include "ui/layers/long_form_dialog.h"
#include "ui/look/widgets.h"

#include <QMenu>

namespace cupel::ui {
namespace {

constexpr int mostHeaderLines = 20;
constexpr int mostLeftOutAtOnce = 10'000;

/// Builds the menu. Each action holds the layout that it would give, so nothing here outlives the call.
class LayoutMenu {
public:
    LayoutMenu(Session& session, const LayoutTarget& target, QWidget* parent)
        : m_session(&session), m_target(target), m_parent(parent), m_layout(target.bronze->table(target.table).layout)
    {
    }

    void addLineActions(QMenu& menu, const Area& cells) const
    {
        Layout picked = m_layout;
        picked.setArea(cells);
        const int64_t first = picked.firstLine;
        const int64_t count = picked.endLine - first;
        const QString lines = count == 1
                                  ? m_layout.lineName(first)
                                  : tr("%1 to %2").arg(m_layout.lineName(first), m_layout.lineName(first + count - 1));
        if (count <= mostHeaderLines)
            add(menu, tr("Use %1 as the header").arg(lines), [&](Layout& layout) {
                layout.firstLine = first;
                layout.headerLines = static_cast<int>(count);
                layout.endLine = layout.endLine < first + count ? Area::open : layout.endLine;
                layout.unitLine = layout.unitLine < first + count ? Layout::noLine : layout.unitLine;
            });
        if (count == 1)
            add(menu, (m_layout.unitLine == first ? tr("Stop using %1 for units") : tr("Use %1 for units")).arg(lines),
                [&](Layout& layout) { layout.unitLine = layout.unitLine == first ? Layout::noLine : first; });
        if (const bool isOut = m_layout.isLeftOut(first);
            count <= mostLeftOutAtOnce && first + count > m_layout.firstRecordLine())
            add(menu, (isOut ? tr("Take %1 into the records") : tr("Leave %1 out of the records")).arg(lines),
                [&](Layout& layout) {
                    for (int64_t line = first; line < first + count; ++line)
                        layout.setLeftOut(line, !isOut);
                });
        if (first >= m_layout.firstRecordLine()) {
            add(menu, tr("End the table after %1").arg(m_layout.lineName(first + count - 1)),
                [&](Layout& layout) { layout.endLine = first + count; });
            addSplit(menu, first);
        }
        if (count > 1 && picked.endLane - picked.firstLane > 1) {
            add(menu, tr("Use %1 as the table").arg(areaName(cells)),
                [&](Layout& layout) { layout = movedTo(layout, cells); });
            Layout another;
            another.setArea(cells);
            menu.addAction(tr("Add %1 as another table").arg(areaName(cells)), m_session, setter(another, true));
        }
        menu.addSeparator();
    }

    void addShapeActions(QMenu& menu, const Area& cells) const
    {
        if (!m_layout.shape.isForm) {
            addPointing(menu, tr("These are dates, or other values"), Pointing::Values, cells);
            addPointing(menu, m_layout.isTransposed ? tr("Fill these to the right") : tr("Fill these down"),
                        Pointing::Labels, cells);
            addPointing(menu, tr("This is a heading"), Pointing::Heading, cells);
        }
        menu.addSeparator();
    }

    void addTableActions(QMenu& menu) const
    {
        if (m_layout.endLine != Area::open || m_layout.firstLane > 0 || m_layout.endLane != Area::open)
            add(menu, tr("Run the table to the edges of the sheet"), [](Layout& layout) {
                layout.endLine = layout.endLane = Area::open;
                layout.firstLane = layout.isTransposed ? layout.firstLane : 0;
            });
        addToggle(menu, tr("No header"), m_layout.headerLines == 0,
                  [](Layout& layout) { layout.headerLines = layout.headerLines == 0 ? 1 : 0; });
        addToggle(menu, tr("Each column is a record"), m_layout.isTransposed, [](Layout& layout) {
            const Area area = layout.area();
            layout = {.isTransposed = !layout.isTransposed,
                      .fields = layout.fields,
                      .hasFileName = layout.hasFileName,
                      .hasSheetName = layout.hasSheetName};
            layout.setArea(area);
        });
        const Area cells = m_target.cells.value_or(m_layout.area());
        addPointing(menu, tr("The header repeats in blocks"), Pointing::Blocks, cells);
        addPointing(menu, tr("It is a form of labels and values"), Pointing::Form, cells);
        QAction* isLong = menu.addAction(tr("One result per row…"), m_parent, [*this] {
            present(new LongFormDialog(*m_session, m_target.bronze, m_target.table, m_parent));
        });
        isLong->setCheckable(true);
        isLong->setChecked(m_layout.longForm.isSet());
        addFieldActions(*menu.addMenu(tr("Attributes of every record")));
        menu.addAction(tr("Propose the layout afresh"), m_session, [session = m_session, target = m_target] {
            session->apply([target](Edit& edit) {
                return proposeLayouts(*target.bronze, target.table, {})
                    .and_then([&](const std::vector<Layout>& layouts) {
                        return setLayouts(edit, *target.bronze, target.table, layouts);
                    });
            });
        });
    }

private:
    std::function<void()> setter(const Layout& layout, bool isAnother = false) const
    {
        return [session = m_session, target = m_target, layout, isAnother] {
            session->apply([=](Edit& edit) -> Status {
                CUPEL_TRY(setLayout(edit, *target.bronze, target.table, layout, isAnother));
                return isAnother ? Status() : layOutAlike(edit, *target.bronze, target.table);
            });
        };
    }

    QAction* add(QMenu& menu, const QString& text, const std::function<void(Layout&)>& change) const
    {
        Layout layout = m_layout;
        change(layout);
        return menu.addAction(withoutMnemonics(text), m_session, setter(layout));
    }

    void addToggle(QMenu& menu, const QString& text, bool isOn, const std::function<void(Layout&)>& change) const
    {
        QAction* action = add(menu, text, change);
        action->setCheckable(true);
        action->setChecked(isOn);
    }

    void addPointing(QMenu& menu, const QString& text, Pointing pointing, const Area& cells) const
    {
        QAction* action = menu.addAction(text, m_session, [session = m_session, target = m_target, pointing, cells] {
            session->apply([=](Edit& edit) -> Status {
                CUPEL_TRY(pointAt(edit, *target.bronze, target.table, pointing, cells));
                return layOutAlike(edit, *target.bronze, target.table);
            });
        });
        action->setCheckable(true);
        action->setChecked(isPointedAt(m_target.bronze->table(m_target.table), pointing, cells));
    }

    void addSplit(QMenu& menu, int64_t line) const
    {
        Layout upper = m_layout;
        upper.endLine = std::min(line, upper.endLine);
        const Layout lower{m_layout.isTransposed, line, m_layout.endLine > line ? m_layout.endLine : Area::open,
                           m_layout.firstLane, m_layout.endLane};
        menu.addAction(tr("Start another table at %1").arg(m_layout.lineName(line)), m_session,
                       [session = m_session, target = m_target, upper, lower] {
                           session->apply([=](Edit& edit) -> Status {
                               CUPEL_TRY(setLayout(edit, *target.bronze, target.table, upper));
                               return setLayout(edit, *target.bronze, target.table, lower, true);
                           });
                       });
    }

    void addFieldActions(QMenu& menu) const
    {
        std::vector<Field> fields = m_layout.fields;
        std::ranges::copy_if(m_target.fieldsAbove, std::back_inserter(fields), [&](const Field& field) {
            return std::ranges::count(m_layout.fields, field.cell, &Field::cell) == 0;
        });
        for (const Field& field : fields)
            addToggle(menu, tr("%1 (%2)").arg(field.name.left(60), toQString(cellName(field.cell))),
                      std::ranges::count(m_layout.fields, field) > 0, [&](Layout& layout) {
                          if (std::erase(layout.fields, field) == 0)
                              layout.fields.push_back(field);
                      });
        addToggle(menu, tr("The file's name"), m_layout.hasFileName,
                  [](Layout& layout) { layout.hasFileName = !layout.hasFileName; });
        if (!m_target.bronze->table(m_target.table).grid->sheet.isEmpty())
            addToggle(menu, tr("The sheet's name"), m_layout.hasSheetName,
                      [](Layout& layout) { layout.hasSheetName = !layout.hasSheetName; });
        if (!m_target.cells)
            return;
        const CellPosition cell{m_target.cells->firstRow, static_cast<int>(m_target.cells->firstColumn)};
        menu.addAction(tr("Cell %1…").arg(toQString(cellName(cell))), m_parent, [*this, cell] {
            askForName(m_parent, tr("Attribute of every record"), tr("What is this cell's attribute called?"),
                       [*this, cell](const QString& name) {
                           Layout layout = m_layout;
                           layout.fields.push_back({name, cell});
                           setter(layout)();
                       });
        });
    }

    Session* m_session;
    LayoutTarget m_target;
    QWidget* m_parent;
    Layout m_layout;
};

} // namespace

void addLayoutActions(QMenu& menu, Session& session, const LayoutTarget& target, QWidget* parent)
{
    const LayoutMenu builder(session, target, parent);
    if (target.cells) {
        builder.addShapeActions(menu, *target.cells);
        builder.addLineActions(menu, *target.cells);
    }
    builder.addTableActions(menu);
    addDatasetActions(menu, session, target.bronze, target.table, parent);
}

void addDatasetActions(QMenu& menu, Session& session, const BronzePtr& bronze, int table, QWidget* parent)
{
    const auto moveTo = [&session, bronze, table](const QString& dataset) {
        session.apply([=](Edit& edit) { return setDataset(edit, *bronze, table, dataset); });
    };
    const QString& current = bronze->tables[table].entry->dataset;
    QMenu* datasets =
        menu.addMenu(current.isEmpty() ? tr("Take the table into dataset") : tr("Move the table to dataset"));
    for (const Dataset& dataset : bronze->catalog->all<Dataset>())
        datasets->addAction(withoutMnemonics(dataset.name), &session, [moveTo, name = dataset.name] { moveTo(name); })
            ->setEnabled(dataset.name != current);
    datasets->addAction(tr("New dataset…"), parent, [parent, moveTo] {
        askForName(parent, tr("New dataset"), tr("What is the dataset called?"), moveTo);
    });
    if (!current.isEmpty())
        menu.addAction(tr("Leave the table out"), &session, [moveTo] { moveTo({}); });
    Scope others;
    for (int other = 0; other < std::ssize(bronze->tables); ++other)
        if (other != table && bronze->tables[other].delivery == bronze->tables[table].delivery &&
            !bronze->tables[other].entry->dataset.isEmpty())
            others.push_back(other);
    if (others.empty())
        return;
    menu.addAction(tr("Leave the file's other tables out"), &session, [&session, bronze, others] {
        session.apply([bronze, others](Edit& edit) -> Status {
            for (const int other : others)
                CUPEL_TRY(setDataset(edit, *bronze, other, {}));
            edit.setName(tr("Leave out the other tables of %1").arg(bronze->tables[others.front()].delivery->fileName));
            return {};
        });
    });
}

} // namespace cupel::ui
