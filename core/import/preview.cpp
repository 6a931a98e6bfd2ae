#include "core/import/preview.h"

#include "core/files/text_stream.h"
#include "core/import/formats/table_source.h"
#include "core/import/import_options.h"

namespace contactscope {

InputPreview previewInput(const std::string& path, const ImportOptions& options,
                          const Progress& progress)
{
    InputPreview preview;
    forEachTable(path, progress, [&](const TableSource& source) {
        preview.tables.push_back(source.name);
        if (preview.layout || !matchesTableOption(source.name, options)
            || (source.hidden && options.table.empty())) {
            return;
        }
        try {
            const ImportOptions own = source.options(options);
            TextStream text(source.bytes, own.encoding);
            preview.sample = sampleTable(text.head(), own);
            preview.layout = layOutTable(source.name, preview.sample, own);
        } catch (const InputError&) {
            preview.layout.reset(); // The import itself gives the reason.
        }
    });
    return preview;
}

} // namespace contactscope
