#pragma once

#include "core/settings/params.h"

namespace contactscope {

/// Every choice that the importer can make by itself, so that a user can make it instead.
struct ImportOptions {
    ParamSpec columns{.key = "columns",
                      .label = "Columns",
                      .help = "Columns by number or name, as in t=1,i=2,j=3. Further roles: end, "
                              "duration, date, and the classes ci and cj"};
    ParamSpec separator{.key = "separator",
                        .label = "Separator",
                        .help = "What stands between the fields of a row",
                        .kind = ParamKind::Choice,
                        .choices = {"comma", "semicolon", "tab", "blank", "pipe"}};
    ParamSpec header{.key = "header",
                     .label = "Header row",
                     .help = "Whether a row of column names comes first",
                     .kind = ParamKind::Choice,
                     .choices = {"yes", "no"}};
    ParamSpec encoding{.key = "encoding",
                       .label = "Encoding",
                       .help = "The text encoding, such as windows-1252 or UTF-16LE",
                       .unset = "UTF-8"};
    ParamSpec timeUnit{.key = "time-unit",
                       .label = "Time unit",
                       .help = "What numeric times count: s, ms, us, ns, min, h, days, a step "
                               "such as 20s, or spreadsheet for spreadsheet dates"};
    ParamSpec timeZero{
        .key = "time-zero",
        .label = "Time 0 was at",
        .help = "For a file with no dates, the clock time of t = 0, such as 2010-12-06 13:00",
        .unset = "unknown"};
    ParamSpec dateOrder{.key = "date-order",
                        .label = "Date order",
                        .help = "How to read a date such as 01/02/2024",
                        .kind = ParamKind::Choice,
                        .choices = {"day-first", "month-first", "year-first"}};
    ParamSpec decimal{.key = "decimal",
                      .label = "Decimal mark",
                      .help =
                          "Whether 1,234 is a little over one (comma) or over a thousand (point)",
                      .kind = ParamKind::Choice,
                      .choices = {"point", "comma"}};
    ParamSpec midnight{.key = "midnight",
                       .label = "Times of day",
                       .help = "For times with no date: whether a step back past midnight starts "
                               "the next day",
                       .kind = ParamKind::Choice,
                       .choices = {"same-day", "next-day"}};
    ParamSpec expandDurations{.key = "expand-durations",
                              .label = "Expand durations",
                              .help = "Turn each row into one contact per resolution step of its "
                                      "duration column",
                              .kind = ParamKind::Flag,
                              .initial = "false"};
    ParamSpec resolution{.key = "resolution",
                         .label = "Resolution",
                         .help = "The step at which intervals become contacts. By default, the "
                                 "greatest that divides all starts and ends",
                         .kind = ParamKind::Span,
                         .least = 1e-9};
    ParamSpec table{.key = "table",
                    .label = "Table",
                    .help = "The file within an archive or folder, or the sheet of a workbook. "
                            "* stands for any text",
                    .unset = "all"};
    ParamSpec roster{.key = "roster",
                     .label = "Roster file",
                     .help = "A table of people: a label, then their class and other attributes",
                     .kind = ParamKind::File,
                     .unset = "none"};

    [[nodiscard]] ParamSpecs all() const
    {
        return {columns, separator, header,          encoding,   timeUnit, timeZero, dateOrder,
                decimal, midnight,  expandDurations, resolution, table,    roster};
    }
};

inline const ImportOptions& importOptions()
{
    static const ImportOptions options;
    return options;
}

} // namespace contactscope
