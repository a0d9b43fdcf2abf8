// Text and projects that come from other people.
#include "tests/ui/fixture.h"

#include <QAbstractButton>
#include <QAction>
#include <QDialog>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QMenuBar>
#include <QRegularExpression>

using namespace cupel;
using namespace cupel::test;

namespace {

/// It would be markup in a label, a shortcut in a menu, and a place for an argument in a message.
const QByteArray sly = "<b>&x%1";

/// Notes each text on show in which `sly` would not appear as itself.
class Sweep {
public:
    void look()
    {
        for (const QWidget* widget : QApplication::allWidgets()) {
            rich(widget->toolTip());
            if (const auto* label = qobject_cast<const QLabel*>(widget)) {
                label->textFormat() == Qt::PlainText ? plain(label->text()) : rich(label->text());
                if (label->buddy())
                    withShortcut(label->text());
            }
            if (const auto* button = qobject_cast<const QAbstractButton*>(widget))
                withShortcut(button->text());
            if (const auto* view = qobject_cast<const QAbstractItemView*>(widget); view && view->model())
                items(*view->model(), {});
            for (const QAction* action : widget->actions())
                withShortcut(action->text());
        }
    }

    QSet<QString> faults;
    QSet<QString> seen;

private:
    void expect(const QString& text, const QString& faulty)
    {
        if (text.contains(QRegularExpression(faulty)))
            faults << text;
        if (text.contains("x%1"))
            seen << text;
    }

    void plain(const QString& text) { expect(text, "<b>&x(?!%1|%?…)|&lt;b|&&x"); }
    void rich(const QString& text) { expect(text, "<b>&x"); }
    void withShortcut(const QString& text) { expect(text, "<b>(?!&&x%1)"); }

    void items(const QAbstractItemModel& model, const QModelIndex& parent)
    {
        for (int row = 0; row < std::min(12, model.rowCount(parent)); ++row) {
            for (int column = 0; model.hasIndex(row, column, parent); ++column) {
                const QModelIndex index = model.index(row, column, parent);
                plain(index.data().toString());
                rich(index.data(Qt::ToolTipRole).toString());
                rich(model.headerData(column, Qt::Horizontal, Qt::ToolTipRole).toString());
                if (column == 0 && model.inherits("QTreeModel"))
                    items(model, index);
            }
        }
    }
};

} // namespace

class ForeignTest : public WindowFixture {
    Q_OBJECT

    /// Looks at each page of the dialog that is open, and closes it.
    void sweepDialog(Sweep& sweep)
    {
        settle();
        for (QDialog* dialog : m_ui->window().findChildren<QDialog*>()) {
            for (QTabWidget* tabs : dialog->findChildren<QTabWidget*>()) {
                for (int tab = 0; tab < tabs->count(); ++tab) {
                    tabs->setCurrentIndex(tab);
                    settle();
                }
            }
            sweep.look();
            dialog->reject();
        }
        settle();
    }

    void sweepMenu(QWidget& owner, Sweep& sweep)
    {
        for (int next = 0;; ++next) {
            Q_EMIT owner.customContextMenuRequested({});
            auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            if (!menu)
                return;
            sweep.look();
            QList<QAction*> actions = menu->findChildren<QAction*>();
            actions.removeIf([](const QAction* action) { return !action->text().endsWith(u'…'); });
            menu->close();
            if (next >= actions.size())
                return;
            actions[next]->trigger();
            sweepDialog(sweep);
        }
    }

private Q_SLOTS:
    void textStaysTextEverywhere()
    {
        SKIP_ON_WINDOWS("A file's name cannot have < in it.");
        const auto slyIn = [](QByteArray text) { return text.replace('@', sly); };
        m_box->define(slyIn("canonical_column_name,data_type,is_key,description,column_category,unit,synonyms\n"
                            "id@,,true,@,@\nph@,numeric,,@,measurement,@\nnote@,,,@,@\nspare@,,,@,@,,other@\n"),
                      {slyIn("a@"), slyIn("b@")});
        VERIFY_OK(m_box->load("row_rules", slyIn("name,formula\nrule@,\"\"\"ph@\"\" < 0\"\n")));
        for (const QByteArray& vendor : {slyIn("a@"), slyIn("b@")})
            m_box->ingestPaths(vendor, {m_box->write(vendor + ".csv", slyIn("Title: @\n\nid@,ph@,note@,other@\nS@,6," +
                                                                            vendor + ",@\nT@,@,@,@\nU@,7 QQ,@,@\n"))});
        m_box->close();
        m_ui->open(m_box->path());
        Sweep sweep;
        for (const char* tab : {"Source", "Bronze", "Silver", "Gold", "Findings"}) {
            m_ui->showTab(tab);
            for (ui::ListingView* grid : m_ui->window().findChildren<ui::ListingView*>()) {
                for (int column = 1; grid->isVisible() && column < 3 && grid->model()->hasIndex(0, column); ++column) {
                    m_ui->clickCell(grid->objectName(), std::min(4, grid->model()->rowCount() - 1), column);
                    sweepMenu(*grid, sweep);
                    sweep.look();
                }
            }
        }
        for (const auto& [list, row] :
             {std::pair("attributeList", "other"), {"attributeList", "ph"}, {"columnList", "ph"}}) {
            m_ui->pick(list, row + sly);
            sweepMenu(m_ui->widget(list), sweep);
        }
        m_ui->hover("other" + sly, "ph" + sly);
        sweep.look();
        m_ui->drop();
        sweepDialog(sweep);
        for (const QAction* title : m_ui->window().menuBar()->actions()) {
            Q_EMIT title->menu()->aboutToShow();
            for (QAction* action : title->menu()->findChildren<QAction*>()) {
                if (action->text().endsWith(u'…')) {
                    action->trigger();
                    sweepDialog(sweep);
                }
            }
        }
        QCOMPARE(sweep.faults.values().join('\n'), "");
        QVERIFY(sweep.seen.size() > 60);
    }

    void anInboxIsReadOnlyOnceItIsAllowed()
    {
        VERIFY_OK(m_box->load("vendors", "vendor_id,inbox_folder\na,private\n"));
        m_box->write("private/secret.csv", "id\nsecret\n");
        openWith({{"a", "id\nS1\n"}});
        QTRY_VERIFY_WITH_TIMEOUT(m_ui->isShown("accept"), 60'000);
        VERIFY_CONTAINS(m_ui->text("qt_msgbox_label"), "a: " + QDir::toNativeSeparators(m_box->path("private")));
        QCOMPARE(gold({"id"}), "S1");
        m_ui->click("accept");
        QTRY_COMPARE_WITH_TIMEOUT(gold({"id"}), "S1 / secret", 60'000);
    }
};

QTEST_MAIN(ForeignTest)
#include "foreign_test.moc"
