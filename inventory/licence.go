package inventory

import (
	"slices"
	"strings"
)

func isLicenceFile(file string) bool {
	return slices.Contains([]string{"license", "licence", "copying"}, stem(file)) && !isDataFile(file)
}

// readLicence names the licence whose words come first, since a file may go on to quote others.
// Its terms are no evidence about the server, so they make no passage.
func (r *reading) readLicence(text Text) {
	r.recognise("licence")
	r.isIncidental = true
	const longestOpening = 4096
	opening := text.slice(0, min(len(text.Value), longestOpening)).trim("#*")
	plain := strings.Join(strings.FieldsFunc(strings.ToLower(opening.Value), func(c rune) bool { return strings.ContainsRune(" \t\n,*#", c) }), " ")
	found, first := Named{Name: "its own terms", Place: opening}, len(plain)
	for name, words := range vocabulary().Licence {
		if at := strings.Index(plain, words); at >= 0 && at < first {
			found.Name, first = name, at
		}
	}
	r.Provenance.LicenceFiles = append(r.Provenance.LicenceFiles, found)
}
