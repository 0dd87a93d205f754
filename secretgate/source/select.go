package source

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/filetype"
	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/words"
)

// place is the kind of folder that a walk is in. It decides what is selected.
type place int

const (
	plainFolder    place = iota // anything that could be review material
	checkoutRoot                // only what is named like review material
	checkoutDocs                // only pages and lists named after capabilities or settings
	docsChapter                 // only pages named after settings
	linkedChapter               // only pages that the README links to
	clientSettings              // only a client's configuration
	codeFolder                  // only source and dependency files
	builtFolder                 // only code, to be fingerprinted
)

// Sets of lower-case names, each name between spaces.
const (
	bundleTypes    = " .mcpb .dxt "
	scriptTypes    = " .js .mjs .cjs .jsx .ts .mts .cts .tsx "
	otherCodeTypes = " .rs .java .kt .cs .csproj .sln .rb .php .swift .c .h .cpp .ex .dart .scala .sh .ps1 "
	codeTypes      = " .go .py " + scriptTypes + otherCodeTypes

	buildFiles = " go.mod cargo.toml pom.xml build.gradle build.gradle.kts setup.py tsconfig.json gemfile composer.json package.swift mix.exs "
	lockFiles  = " package-lock.json npm-shrinkwrap.json pnpm-lock.yaml go.sum bun.lockb packages.lock.json "
	// projectFiles are the names of a project's papers, which say nothing of its capabilities.
	projectFiles = " changelog changes history license licence notice copying contributing code_of_conduct authors "

	dependencyFolders = " node_modules vendor venv .venv site-packages __pycache__ bower_components third_party "
	builtFolders      = " dist build out target "
	// asideWords end the names of folders whose code is no part of the server, such as integration-tests.
	asideWords       = " test tests testdata testutil testutils fixtures mocks e2e spec coverage evals benchmarks example examples samples demo demos "
	clientFolders    = " .vscode .cursor .codex .gemini .zed .continue .well-known "
	docsFolders      = " docs doc documentation "
	chapterFolders   = " configuration configure config getting-started usage guide guides reference sources "
	packagingFolders = " mcpb dxt "

	// materialWords are the words in the names of manifests, lists, captures and client configurations.
	materialWords   = " manifest server smithery mcp claude initialize discover transcript capture inventory sbom bom cdx spdx "
	settingWords    = " configuration config settings options flags environment variables cli authentication toolsets "
	linkWords       = " configuration config configure configuring settings options flags variables authentication security permissions scopes filtering "
	capabilityWords = " tool tools toolslist resources prompts capabilities "
)

func among(set, name string) bool {
	return name != "" && !strings.Contains(name, " ") && strings.Contains(set, " "+name+" ")
}

func isText(extension string) bool   { return filetype.Of(extension) != filetype.Unknown }
func isBundle(extension string) bool { return among(bundleTypes, extension) }

// isCheckout tells a project's source from a folder of papers that includes its package.json.
func isCheckout(files fs.FS, folder string, entries []fs.DirEntry) bool {
	isProject := false
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if among(buildFiles, name) {
			return true
		}
		isProject = isProject || among(" .git package.json pyproject.toml ", name)
	}
	return isProject && slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		if !entry.IsDir() {
			return isCode(entry)
		}
		inside, _ := fs.ReadDir(files, path.Join(folder, entry.Name())) // the walk reports a folder that it needs
		return among(" src node_modules ", entry.Name()) || slices.ContainsFunc(inside, isCode)
	})
}

func isCode(entry fs.DirEntry) bool { return among(codeTypes, path.Ext(entry.Name())) }

// isAside accepts a folder of tests or examples.
func isAside(folder string) bool {
	parts := strings.FieldsFunc(strings.ToLower(folder), func(r rune) bool { return r == '-' || r == '_' })
	return len(parts) > 0 && (among(asideWords, parts[len(parts)-1]) || parts[0] == "test")
}

func (p place) isDocs() bool { return p == checkoutDocs || p == docsChapter || p == linkedChapter }

// isCodeOnly reports whether the walk is here for code alone.
func (p place) isCodeOnly() bool { return p == codeFolder || p == builtFolder }

// enter says what kind of place a sub-folder is, or why it is passed over.
// Build output is fingerprinted where it comes without its source, as in a published package.
func (p place) enter(folder string, besideSource bool) (place, reason) {
	folder = strings.ToLower(folder)
	switch {
	case among(dependencyFolders, folder):
		return p, dependencies
	case among(clientFolders, folder) && !p.isCodeOnly(), folder == ".devcontainer" && p == plainFolder:
		return clientSettings, selected
	case strings.HasPrefix(folder, ".") || folder == "__macosx":
		return p, housekeeping
	case p == plainFolder:
		return p, selected
	case p == checkoutRoot && among(docsFolders, folder):
		return checkoutDocs, selected
	case p == checkoutRoot && among(packagingFolders, folder):
		return checkoutRoot, selected
	case p.isDocs() && among(chapterFolders, folder):
		return docsChapter, selected
	case p.isDocs() || p == clientSettings:
		return p, housekeeping
	case isAside(folder), among(builtFolders, folder) && besideSource:
		return p, notTheServer
	case p == builtFolder, folder == "dist", p == checkoutRoot && among(builtFolders, folder):
		return builtFolder, selected
	}
	return codeFolder, selected
}

// judgeCode decides whether a file that is no review material is taken as code, and as what.
func (p place) judgeCode(at string) (CodeKind, reason) {
	folder, file := path.Split(at)
	folders := strings.Split(strings.ToLower(folder), "/")
	kind := kindOf(file)
	// In a package, test_connection.py is as likely a tool as a test.
	isLoneTest := kind == Python && p != codeFolder && strings.HasPrefix(file, "test_")
	switch {
	case kind == "" || p.isDocs() || p == clientSettings || strings.HasPrefix(file, "."):
		return "", housekeeping
	case isTest(file), isLoneTest, p == plainFolder && slices.ContainsFunc(folders, isAside):
		return kind, notTheServer
	case p == builtFolder || p == plainFolder && slices.Contains(folders, "dist"):
		return Unread, selected
	}
	return kind, selected
}

// judge decides by its name whether a file is read.
func (p place) judge(file string, inArchive bool) reason {
	file = strings.ToLower(file)
	extension := path.Ext(file)
	stem := strings.TrimSuffix(file, extension)
	isArchive := isBundle(extension) || words.HasAnySuffix(file, ".zip", ".tgz", ".tar.gz")
	switch {
	case extension == ".env" || strings.HasPrefix(file, ".env"):
		return environment
	case p.isCodeOnly(), kindOf(file) == Lockfile, file == "requirements.txt":
		return housekeeping
	case among(" license licence copying ", stem) && among(" . .md .txt ", cmp.Or(extension, ".")) && !p.isDocs():
		return selected
	case among(projectFiles, stem) && !filetype.Of(extension).IsData(), strings.HasPrefix(file, ".") && !among(" .mcp .claude .devcontainer ", stem):
		return housekeeping
	case p == plainFolder && (isText(extension) || isReadme(stem, extension)):
		return selected
	case p == plainFolder && !inArchive && isArchive:
		return selected
	case p == plainFolder && extension == ".pdf":
		return pdf
	case p == plainFolder:
		return otherType
	case p.wants(file, stem, extension):
		return selected
	}
	return housekeeping
}

// wants is the stricter choice inside a checkout, where most text files are about something else.
func (p place) wants(file, stem, extension string) bool {
	isData := filetype.Of(extension).IsData()
	listsCapabilities := isText(extension) && hasWord(stem, capabilityWords)
	onSettings := among(" .md .mdx ", extension) && hasWord(stem, settingWords)
	switch {
	case p == clientSettings:
		return isData && (hasWord(stem, materialWords) || among(" config settings devcontainer ", stem))
	case p == linkedChapter:
		return false
	case onSettings, p == docsChapter:
		return onSettings
	case p == checkoutDocs:
		return listsCapabilities && (isData || !hasWord(stem, " add adding new writing creating testing development "))
	}
	isMaterial := isData && hasWord(stem, materialWords)
	return isMaterial || listsCapabilities || isReadme(stem, extension) || among(" package.json pyproject.toml ", file)
}

var pageLink = lexicon.Pattern(`\[([^\]]*)\]\(([\w./-]+\.mdx?)(#[\w-]*)?\)`)

// linkedPages lists the pages under docs/ to which a folder's README links with a word for settings or their purpose.
func (t tree) linkedPages(folder string) (pages []string) {
	for _, link := range pageLink().FindAllStringSubmatch(t.peek(folder, "README.md"), -1) {
		top, _, _ := strings.Cut(path.Clean(link[2]), "/")
		if among(docsFolders, top) && hasWord(strings.ToLower(link[0]), linkWords) {
			pages = append(pages, path.Join(folder, link[2]))
		}
	}
	return pages
}

// isReadme leaves out translations such as README.fr.md, which repeat the original.
func isReadme(stem, extension string) bool {
	return stem == "readme" && (extension == "" || among(" .md .markdown .mdx .txt .rst .adoc ", extension))
}

func hasWord(name, set string) bool {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r < 'a' || r > 'z' })
	return slices.ContainsFunc(parts, func(word string) bool { return among(set, word) })
}
