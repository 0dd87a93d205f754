// Package quietterm stops Bubble Tea from asking the terminal for its background
// colour while packages initialise. That query runs for every command, and stalls
// five seconds on a terminal that never answers. Import this package from main,
// and call [Restore] first.
//
// It must import nothing but os: that is what makes Go initialise it before Bubble Tea.
package quietterm

import "os"

var term, wasSet = os.LookupEnv("TERM")

func init() { _ = os.Setenv("TERM", "dumb") }

// Restore puts TERM back as the process received it.
func Restore() {
	if wasSet {
		_ = os.Setenv("TERM", term)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
