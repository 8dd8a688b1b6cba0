// Dates and times of day, as tables spell them.
#pragma once

#include "scene/node.h"

// What comes first in a date of three numbers that does not begin with a sure year, as in 01/02/03.
// Between full stops, the month is never first.
typedef enum spg_date_order {
    SPG_MONTH_FIRST,
    SPG_DAY_FIRST,
    SPG_YEAR_FIRST, // no other kind of date is read
} spg_date_order;

// Milliseconds since 1970, in UTC unless the text names a zone; NaN if it is no date. A time with
// no date counts from midnight.
double spg_date_parse(const char *text, spg_date_order order);

// A node's number, or the date that it spells in a way that leaves no doubt; otherwise NaN.
double spg_date_or_number(const spg_node *node);

// When a year begins.
double spg_date_of_year(int year);
