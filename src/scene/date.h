// Dates and times of day, as tables spell them.
#pragma once

#include "scene/node.h"

// Milliseconds since 1970, in UTC unless the text names a zone; NaN if it is no date. A time with
// no date counts from midnight. `day_first` matters only where the day and the month are both
// numbers and come before the year, as in 01/02/2024; between full stops the day is always first.
double spg_date_parse(const char *text, bool day_first);

// A node's number, or the date that it spells in a way that leaves no doubt; otherwise NaN.
double spg_date_or_number(const spg_node *node);

// When a year begins.
double spg_date_of_year(int year);
