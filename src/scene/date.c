#include "scene/date.h"

#include "base/spelling.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum {
    MINUTE = 60000,
    DAY = 1440 * MINUTE,
    MONTHS = 12,
    WEEKDAYS = 7,
};

// Each may be cut to three letters or more.
static const char names[MONTHS + WEEKDAYS][10] = {
    "january",   "february",  "march",   "april",    "may",      "june",   "july",
    "august",    "september", "october", "november", "december", "monday", "tuesday",
    "wednesday", "thursday",  "friday",  "saturday", "sunday"};

// What a text holds, in any order but that of its numbers.
typedef struct parts {
    int numbers[3], digits[3];
    int count;
    int month;        // from 1, if it is given by a name or a quarter
    char joint;       // the first mark between parts
    bool month_first; // its name comes before any number
    bool year_first;  // the first number has four digits, or the sign for a year
    bool timed;
    double time; // from midnight UTC
} parts;

// Reads at most `most` digits; -1 if there are none.
static int read_whole(const char **cursor, size_t most) {
    int number = -1;
    for (; most > 0 && **cursor >= '0' && **cursor <= '9'; most--) {
        number = (number < 0 ? 0 : number * 10) + (*(*cursor)++ - '0');
    }
    return number;
}

// The place in `names` of the word here, or -1.
static int read_name(const char **cursor) {
    for (int i = 0; i < MONTHS + WEEKDAYS; i++) {
        int length = 0;
        while (names[i][length] && spg_text_lower((*cursor)[length]) == names[i][length]) {
            length++;
        }
        if (length >= 3) {
            *cursor += length;
            return i;
        }
    }
    return -1;
}

// "Z", "UTC", "+01:00" or "GMT+0100 (CET)", as minutes ahead of UTC; NaN if it is damaged.
static double read_zone(const char **cursor) {
    (void)(spg_text_skip(cursor, "z") || spg_text_skip(cursor, "utc") ||
           spg_text_skip(cursor, "gmt"));
    const int sign = spg_text_skip(cursor, "-") ? -1 : spg_text_skip(cursor, "+");
    if (!sign) {
        return 0;
    }
    const int hours = read_whole(cursor, 2);
    *cursor += **cursor == ':';
    const int minutes = read_whole(cursor, 2);
    if (spg_text_skip(cursor, "(")) {
        *cursor += strlen(*cursor);
    }
    return hours < 0 || hours > 23 || minutes > 59
               ? NAN
               : sign * (hours * 60.0 + (minutes < 0 ? 0 : minutes));
}

// What follows the hour and its colon; NaN if it is no time.
static double read_time(const char **cursor, int hour) {
    const int minute = read_whole(cursor, 2);
    int second = 0;
    double milliseconds = 0;
    if (**cursor == ':') {
        ++*cursor;
        second = read_whole(cursor, 2);
        *cursor += (**cursor == '.' || **cursor == ',');
        for (double worth = 100; spg_spelling_count_digits(*cursor) && worth > 1e-10;) {
            milliseconds += worth * read_whole(cursor, 1);
            worth /= 10;
        }
    }
    const bool afternoon = spg_text_skip(cursor, "pm");
    if (afternoon || spg_text_skip(cursor, "am")) {
        hour = hour > 12 ? 99 : hour % 12 + 12 * afternoon;
    }
    if (minute < 0 || minute > 59 || second < 0 || second > 60 || hour * 60 + minute > 1440) {
        return NAN;
    }
    return (hour * 60 + minute - read_zone(cursor)) * MINUTE + second * 1000 + milliseconds;
}

static bool read_number(const char **cursor, parts *found) {
    const size_t digits = spg_spelling_count_digits(*cursor);
    const int number = read_whole(cursor, 4);
    if (**cursor == ':' && digits <= 2 && !found->timed) {
        ++*cursor;
        found->timed = true;
        found->time = read_time(cursor, number);
        return true;
    }
    if (found->count == 3 || digits == 3 || digits > 4) {
        return false;
    }
    found->year_first |= !found->count && (digits == 4 || !strncmp(*cursor, "\u5e74", 3));
    found->numbers[found->count] = number;
    found->digits[found->count++] = (int)digits;
    // An ordinal's ending, the T of ISO 8601, or the sign for a year, a month or a day in CJK.
    static const char endings[][4] = {"st", "nd", "rd", "th", "t", "\u5e74", "\u6708", "\u65e5"};
    for (size_t i = 0; **cursor != '-' && **cursor != ' ' && i < sizeof endings / 4; i++) {
        if (spg_text_skip(cursor, endings[i])) {
            break;
        }
    }
    return true;
}

static bool read_part(const char **cursor, parts *found) {
    const char letter = **cursor;
    if (letter >= '0' && letter <= '9') {
        return read_number(cursor, found);
    }
    if (letter == ' ' || (letter >= ',' && letter <= '/')) { // and the hyphen and the full stop
        found->joint = (char)(found->joint ? found->joint : letter);
        ++*cursor;
        return letter == ' ' || letter == ',' || found->count || found->month;
    }
    int month = 0;
    if (spg_text_skip(cursor, "q")) {
        month = 3 * read_whole(cursor, 1) - 2;
    } else {
        month = read_name(cursor) + 1;
        if (month > MONTHS) {
            return true;
        }
    }
    const bool first = !found->month;
    found->month = month;
    found->month_first = !found->count;
    return first && month > 0;
}

static int days_before(int year, int month) {
    // Years are counted from March, so that the leap day comes last, and from 400 years before 0.
    year += 400 - (month <= 2);
    const int within = (153 * ((month + 9) % 12) + 2) / 5;
    return 365 * year + year / 4 - year / 100 + year / 400 + within - 865565;
}

// The year among two or three parts; -1 if it is none. With no day, 2024.1 would be a number, and
// only Excel's Jan-24 has a year of two digits. Its 24-Jan is a day with no year.
static int find_year(const parts *found, bool has_day) {
    const int at = found->year_first ? 0 : found->count - 1;
    const int year = found->numbers[at];
    if (found->digits[at] == 2 && (has_day || (found->month_first && found->joint == '-'))) {
        return year + (year < 69 ? 2000 : 1900);
    }
    const bool number = !has_day && !found->month && (found->joint == '.' || found->joint == ',');
    return found->digits[at] == 4 && !number ? year : -1;
}

double spg_date_parse(const char *text, spg_date_order order) {
    parts found = {0};
    spg_text_skip(&text, "");
    while (*text) {
        if (!read_part(&text, &found)) {
            return NAN;
        }
    }
    if (order == SPG_YEAR_FIRST) {
        if (found.year_first || found.count < 3 || found.digits[2] == 4) {
            return NAN;
        }
        found.year_first = true;
    }
    const int count = found.count + (found.month > 0);
    if (count < 2 || count > 3) {
        return !count && found.timed ? found.time : NAN;
    }
    const int *rest = found.numbers + found.year_first;
    const bool swapped =
        found.count == 3 && !found.year_first && (order == SPG_DAY_FIRST || found.joint == '.');
    const int month = found.month ? found.month : rest[swapped];
    const int day = count == 2 ? 1 : rest[!found.month && !swapped];
    const int year = find_year(&found, count == 3);
    if (year < 0 || month < 1 || month > MONTHS || day < 1 ||
        day > days_before(year + month / MONTHS, month % MONTHS + 1) - days_before(year, month)) {
        return NAN;
    }
    return (days_before(year, month) + day - 1.0) * DAY + found.time;
}

double spg_date_of_year(int year) {
    return (double)days_before(year, 1) * DAY;
}

double spg_date_or_number(const spg_node *node) {
    const char *text = spg_node_text(node);
    if (!text) {
        return spg_node_number(node, NAN);
    }
    const double date = spg_date_parse(text, SPG_MONTH_FIRST);
    return date == spg_date_parse(text, SPG_DAY_FIRST) ? date : NAN;
}
