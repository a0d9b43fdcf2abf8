#include "ui/export/database_fields.h"

#include <QComboBox>
#include <QFormLayout>
#include <QIntValidator>
#include <QLineEdit>
#include <QSettings>

namespace cupel::ui {

DatabaseFields::DatabaseFields() : m_driver(new QComboBox)
{
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    m_driver->setObjectName("databaseDriver");
    m_driver->addItems({"PostgreSQL", "ODBC"});
    form->addRow(tr("&Kind"), m_driver);
    for (const auto& [name, label, hint] : {std::tuple("Host", tr("&Server"), tr("This computer")),
                                            {"Port", tr("Po&rt"), "5432"},
                                            {"Name", tr("&Database"), tr("With ODBC, the data source")},
                                            {"Schema", tr("S&chema"), tr("The user's own")},
                                            {"User", tr("&User"), {}},
                                            {"Password", tr("&Password"), tr("It is not kept")}}) {
        auto* line = m_lines[name] = new QLineEdit(QSettings().value(QString("database/") + name).toString());
        line->setObjectName(QString("database") + name);
        line->setPlaceholderText(hint);
        form->addRow(label, line);
    }
    m_lines["Port"]->setValidator(new QIntValidator(1, 65'535, this));
    m_lines["Password"]->setEchoMode(QLineEdit::Password);
    connect(m_driver, &QComboBox::currentIndexChanged, this, [this, form](int driver) {
        for (const char* name : {"Host", "Port"})
            form->setRowVisible(m_lines[name], driver == 0);
    });
    m_driver->setCurrentIndex(QSettings().value("database/Driver").toInt());
}

DatabaseTarget DatabaseFields::target() const
{
    const auto text = [this](const char* name) { return m_lines.at(name)->text().trimmed(); };
    QSettings settings;
    settings.setValue("database/Driver", m_driver->currentIndex());
    // A connection string may have a password in it.
    for (const char* name : {"Host", "Port", "Name", "Schema", "User"})
        settings.setValue(QString("database/") + name,
                          text(name).contains('=') || text(name).contains("://") ? QString() : text(name));
    return {static_cast<DatabaseTarget::Driver>(m_driver->currentIndex()),
            text("Host"),
            text("Port").toInt(),
            text("Name"),
            text("User"),
            m_lines.at("Password")->text(),
            text("Schema")};
}

} // namespace cupel::ui
