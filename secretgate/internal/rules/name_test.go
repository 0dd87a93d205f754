package rules

import (
	"slices"
	"strings"
	"testing"
)

func TestClassify(t *testing.T) {
	for want, names := range map[class]string{
		password: "password PGPASSWORD db.pwd --smtp-pass DB_PASSWORD_PROD",
		key:      "apiKey X-API-Key ACME_KEY authtoken GITHUB_PAT Authorization PROJECT_TOKEN",
		weakKey:  "key sig JSESSIONID TOKEN_FOR_CI",
		cookie:   "Set-Cookie",
		harmless: "pageToken PUBLIC_KEY token_url PASSWORD_FILE showPassword auth.json issueKey",
		ordinary: "path author compass keyboard design",
	} {
		for name := range strings.FieldsSeq(names) {
			if got := classify(name); got != want {
				t.Errorf("%s is class %d, want %d", name, got, want)
			}
		}
	}
}

// A word without a stem would never be looked at.
func TestEveryNameHasAStem(t *testing.T) {
	v := vocabulary()
	for _, word := range slices.Concat(v.Passwords.List(), v.Keys.List(), v.Weak.List(), v.Cookies.List(), v.Endings.Password.List(), v.Endings.Key.List(), v.Endings.Weak.List()) {
		if !slices.ContainsFunc(v.Stems.List(), func(stem string) bool { return strings.Contains(word, stem) }) {
			t.Errorf("%s has no stem", word)
		}
	}
}
