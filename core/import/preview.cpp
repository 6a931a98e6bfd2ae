#include "core/import/preview.h"

#include "core/files/text_stream.h"
#include "core/import/formats/table_source.h"
#include "core/import/import_options.h"

namespace contactscope {

InputPreview previewInput(const std::string& path, const ParamValues& options,
                          const Progress& progress)
{
    const ImportOptions& specs = importOptions();
    InputPreview preview;
    forEachTable(path, progress, [&](const TableSource& source) {
        preview.tables.push_back(source.name);
        if (preview.layout || !matchesTableOption(source.name, options)) {
            return;
        }
        try {
            const ParamValues own = source.options(options);
            TextStream text(source.bytes, specs.encoding.text(own));
            preview.sample =
                sampleTable(text.head(), specs.separator.text(own), specs.header.text(own));
            preview.layout = layOutTable(source.name, preview.sample, own);
        } catch (const InputError&) {
            preview.layout.reset(); // The import itself gives the reason.
        }
    });
    return preview;
}

} // namespace contactscope
