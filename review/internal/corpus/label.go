package corpus

import "slices"

// LabelSet is a tool's effects or reach. A label that ends in "?" could be given or left out.
type LabelSet []string

// Requires reports whether the label must be given.
func (s LabelSet) Requires(label string) bool { return slices.Contains(s, label) }

// Tolerates reports whether the label counts neither way.
func (s LabelSet) Tolerates(label string) bool { return slices.Contains(s, label+"?") }
