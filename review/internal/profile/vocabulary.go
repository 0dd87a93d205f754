package profile

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/words"
)

//go:embed vocabulary
var vocabularyFiles embed.FS

var known = lexicon.Once(func() (*vocabulary, error) { return loadVocabulary(vocabularyFiles) })

// vocabulary is every word that the package knows. It does not change once loaded.
type vocabulary struct {
	entries   lexicon.Dictionary[meaning]
	lists     map[string]condition
	actions   []*action
	inputs    []*inputRule
	languages languages
	classes
}

// classes are explained in vocabulary/classes.toml.
type classes struct {
	Key, Unlocking, Value, Issuing, Giving, Including, Withheld, Masking, Paging lexicon.Set
	Ceiling, Querying, Explaining, Runnable, Named, Unmasked, Changing           lexicon.Set
	Necessity, Mail, Prose, Party, Infrastructure, Published                     lexicon.Set
	BuildFolder                                                                  lexicon.Set `toml:"build_folder"`
	ObjectName                                                                   lexicon.Set `toml:"object_name"`
	LocalRoot                                                                    lexicon.Set `toml:"local_root"`
	AddressFormat                                                                lexicon.Set `toml:"address_format"`
	SmallTenant                                                                  lexicon.Set `toml:"small_tenant"`
	QueryName                                                                    lexicon.Set `toml:"query_name"`
	OnDisk                                                                       lexicon.Set `toml:"on_disk"`
	TenantNoun                                                                   lexicon.Set `toml:"tenant_noun"`
}

// meaning is what is known of one word or fixed phrase.
type meaning struct {
	roles   role
	actions []*action // that it can name as a verb, in the order in which they are tried
	noun    *action   // that it names as a noun
}

func loadVocabulary(files fs.FS) (*vocabulary, error) {
	v := &vocabulary{entries: make(lexicon.Dictionary[meaning], 2048), lists: map[string]condition{}}
	for _, word := range words.Negations {
		v.entries.Add(word).Known.roles |= negator
	}
	// Actions come last, since they refer to the lists, and are tried in the order of their files.
	general, _ := fs.Glob(files, "vocabulary/*.toml") // only a malformed pattern is an error
	actions, _ := fs.Glob(files, "vocabulary/actions/*.toml")
	for _, name := range slices.Concat(general, actions) {
		if err := v.addFile(files, name); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return v, nil
}

func (v *vocabulary) addFile(files fs.FS, name string) error {
	file := struct {
		Roles     map[string]lexicon.List
		Lists     map[string]condition
		Classes   *classes
		Languages *languages
		Input     []*inputRule
		Action    []*action
	}{Classes: &v.classes, Languages: &v.languages}
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	if err := lexicon.Decode(string(data), &file); err != nil {
		return err
	}
	for name, list := range file.Roles {
		if rolesByName[name] == 0 {
			return fmt.Errorf("unknown role %q", name)
		}
		for _, word := range list {
			v.entries.Add(word).Known.roles |= rolesByName[name]
		}
	}
	maps.Copy(v.lists, file.Lists)
	errs := []error{v.expand(slices.Collect(maps.Values(file.Lists))...)}
	for _, rule := range file.Input {
		errs = append(errs, v.expand(rule.Last, rule.Name, rule.Unless), v.expand(rule.About...), v.expand(rule.Tool...))
	}
	for _, a := range file.Action {
		if err := v.addAction(a); err != nil {
			return fmt.Errorf("action %q: %w", a.ID, err)
		}
	}
	v.inputs = append(v.inputs, file.Input...)
	return errors.Join(errs...)
}
