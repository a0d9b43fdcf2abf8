#pragma once

#include "core/release/database_target.h"
#include <QWidget>

class QComboBox;
class QLineEdit;

namespace cupel::ui {

/// Where to write in a database. All but the password is remembered in the user's own settings.
class DatabaseFields : public QWidget {
    Q_OBJECT
public:
    DatabaseFields();

    /// It also remembers them.
    DatabaseTarget target() const;

private:
    QComboBox* m_driver;
    std::map<QString, QLineEdit*> m_lines;
};

} // namespace cupel::ui
