#pragma once

#include "core/engine/project.h"

namespace cupel {

/// Those that come with Cupel, and then the user's own.
QStringList templateNames();
QString userTemplatesFolder();

/// Creates a project, empty or with a template's catalog, and opens it for writing. A failure leaves no file.
Result<ProjectPtr> createProject(const QString& path, const QString& templateName = {});

/// The same, with a demo's files and mappings. The one for water has PDF reports, QC, standards and an output.
enum class Demo : uint8_t { Soil, Water };
Result<ProjectPtr> createDemo(const QString& path, Demo demo = Demo::Soil);

} // namespace cupel
