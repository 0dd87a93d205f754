package tree

import "strings"

// ExampleJSON parses JSON as documentation shows it: perhaps members without their
// braces, with lines of dots for what is left out, or with # comments.
func ExampleJSON(src Source) ([]Node, error) {
	lines := strings.Split(src.Text, "\n")
	for i, line := range lines {
		if content := strings.Trim(line, " \t,"); content == "..." || content == "…" || strings.HasPrefix(content, "#") {
			lines[i] = ""
		} else if at := strings.LastIndex(line, " # "); at >= 0 && strings.Count(line[:at], `"`)%2 == 0 {
			lines[i] = line[:at]
		}
	}
	if src.Text = strings.Join(lines, "\n"); strings.HasPrefix(strings.TrimSpace(src.Text), `"`) {
		src.Text = "{" + src.Text + "\n}"
	}
	return JSON(src)
}
