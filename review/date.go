package review

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/mcpvet/mcpvet/internal/lexicon"
)

// Date is a day in UTC, written 2006-01-02, so that dates sort as text. Empty is none.
type Date string

// DateOf returns the day of a moment.
func DateOf(t time.Time) Date { return Date(t.UTC().Format(time.DateOnly)) }

var span = lexicon.Pattern(`(?i)^(?:in |\+)?(\d{1,3}) ?(d|days?|w|weeks?|m|months?|y|years?)$`)

// ParseDate reads a typed date, or a span from now such as "90 days" or "6m".
// It refuses 01/02/2027, which is two different days.
func ParseDate(typed string, now time.Time) (Date, error) {
	if typed = strings.TrimSpace(typed); typed == "" {
		return "", nil
	}
	if parts := span().FindStringSubmatch(typed); parts != nil {
		n, _ := strconv.Atoi(parts[1])
		unit := map[string][3]int{"y": {n, 0, 0}, "m": {0, n, 0}, "w": {0, 0, 7 * n}, "d": {0, 0, n}}[strings.ToLower(parts[2][:1])]
		return DateOf(now.UTC().AddDate(unit[0], unit[1], unit[2])), nil
	}
	for _, layout := range []string{"2006-1-2", "2006/1/2", "2 January 2006", "2 Jan 2006", "January 2, 2006", "Jan 2, 2006"} {
		if day, err := time.Parse(layout, typed); err == nil {
			return DateOf(day), nil
		}
	}
	return "", errors.New("write the date as year-month-day, or as a span such as 90 days")
}

// UnmarshalText refuses any other spelling, which would not sort.
func (d *Date) UnmarshalText(saved []byte) error {
	if _, err := time.Parse(time.DateOnly, string(saved)); err != nil && len(saved) > 0 {
		return errors.New("not a date")
	}
	*d = Date(saved)
	return nil
}
