package prose

import (
	"slices"
	"strings"
)

// wordSet is lower-case words, each between spaces.
type wordSet string

func (s wordSet) has(word string) bool {
	return len(word) > 1 && len(word) < 20 && strings.Contains(string(s), " "+word+" ")
}

func (s wordSet) hasAny(words []string) bool { return slices.ContainsFunc(words, s.has) }

// The words of headings, labels and column names.
const (
	toolWords      wordSet = " tool tools herramientas outils werkzeuge ferramentas "
	resourceWords  wordSet = " resource resources "
	promptWords    wordSet = " prompt prompts "
	operationWords wordSet = " api apis commands functions operations methods actions capabilities endpoints features functionality components management "
	inputWords     wordSet = " parameter parameters params param argument arguments args input inputs fields options properties "
	outputWords    wordSet = " returns return output outputs response responses result results errors "
	detailWords    wordSet = " description features usage notes note details behavior behaviour requirements prerequisites permissions scopes limitations "
	exampleWords   wordSet = " example examples sample samples try "
	listingWords   wordSet = " available provides provided exposes exposed offers includes included following implements supports supported has reference list mcp these key registers "
	settingWords   wordSet = " environment env variables variable flags toolsets settings "
	asideWords     wordSet = settingWords + "configuration config configuring install installation installing prerequisites requirements permissions " +
		"scopes troubleshooting faq dependencies comparison telemetry guidelines selection collisions conflicts filtering annotations "
	// These make an aside only in a short title. In a longer one they may be the subject of tools.
	briefAsideWords wordSet = " setup cli policy policies authentication docker build building testing tests debugging development license licence " +
		"structure architecture security logging deployment metrics errors tips scripts "
	foreignWords   wordSet = plannedWords + "changelog removed renamed deprecated breaking contributing acknowledgments acknowledgements credits alternatives "
	valueListWords wordSet = " format formats codes limits types values structure modes response responses output returns "
	plannedWords   wordSet = " roadmap planned upcoming future todo soon "
	otherToolWords wordSet = " related other similar external third recommended required dev developer development build adding creating "
)

// verbs help to tell a tool's name from a parameter's or a product's where the layout does
// not. They decide only whether a word is listed, never what the tool does.
const verbs wordSet = " activate add aggregate analyse analyze append apply approve archive ask assign attach audit authorize browse build calculate call cancel " +
	"capture check cleanup clear click clone close commit compare configure connect convert copy count crawl create delete deploy describe detach " +
	"detect diagnose disable disconnect discover download drop edit enable estimate evaluate exec execute explain export extract fetch find forward generate " +
	"get import insert inspect install invoke kill launch lint list load lookup manage mark merge modify move navigate open parse patch pause " +
	"post publish pull push put query read recommend refresh register remove rename render reply request reset resolve restart restore resume retrieve " +
	"run save scale scan schedule scrape search select send set show start stop submit suggest summarize switch sync take translate trigger " +
	"troubleshoot uninstall update upgrade upload upsert validate verify view wait watch write "

// recordVerbs start the names of tools far more often than those of parameters.
const recordVerbs wordSet = " add create delete get list remove set update "

// valueWords end the names of parameters and settings far more often than those of tools.
const valueWords wordSet = " id ids limit timeout size token key mode type interval path dir uri url count only "
