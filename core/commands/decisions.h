#pragma once

#include "core/catalog/edit.h"
#include "core/gold/gold.h"

// A steward's decisions about cells, records and findings.
namespace cupel {

/// A cell as a person names it. All but the file and the cell are needed only where those are not enough.
struct CellAddress {
    /// Its name, or the id of its delivery.
    QString file;
    QString sheet;
    QString cell;
    QString vendor;
    QString receivedAt;
};
Result<const Delivery*> deliveryAt(const Catalog& catalog, const CellAddress& address);
/// The table, record and attribute of a cell.
Result<Subject> cellAt(const Silver& silver, const CellAddress& address);

/// Fills in where a decision of that kind about this subject is, and what must stay as it is for it to hold.
Status anchor(Decision& decision, const Silver& silver, Subject subject);
/// Checks a decision, and saves it in place of any earlier one about the same thing. Returns its id.
Result<int64_t> putDecision(Edit& edit, Decision decision);
/// The same for many, in time that grows with their number.
Status putDecisions(Edit& edit, std::vector<Decision> decisions);

// The subject has a table and a record; for a correction, also an attribute or a column.
Status correctCell(Edit& edit, const Silver& silver, const Subject& subject, const QString& value,
                   const QString& reason);
/// The same correction in each record that gives that value to the subject's row of gold.
Status correctRow(Edit& edit, const Gold& gold, const Subject& subject, const QString& value, const QString& reason);
Status deleteRecord(Edit& edit, const Silver& silver, const Subject& subject, const QString& reason);

enum class WaiverReach : uint8_t { Finding, Delivery, Vendor };
/// The subject names a finding group. A waiver for the vendor covers its future deliveries too.
Status waive(Edit& edit, const Silver& silver, const Subject& subject, WaiverReach reach, const QString& reason);
/// The member must be one of the value's contenders.
Status pickValue(Edit& edit, const Gold& gold, int64_t row, int column, int64_t member, const QString& reason);

/// The dataset's decisions that no longer fit their cells.
std::vector<const Decision*> staleDecisions(const Silver& silver);

Status revokeDecision(Edit& edit, int64_t id);

} // namespace cupel
