package inventory

import (
	"slices"

	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// format is one kind of manifest or configuration, in whichever syntax it was saved.
type format struct {
	name string // what the report says that the file was read as
	// claims is true for a document of this format.
	claims func(root *tree.Node) bool
	read   func(r *reading, root *tree.Node)
}

func formats() []format {
	return []format{
		{"bundle manifest", isBundleManifest, (*reading).readBundleManifest},
		{"client configuration", isClientConfiguration, (*reading).readClientConfiguration},
		{"development container", isDevcontainer, (*reading).readDevcontainer},
		{"Docker catalog entry", isCatalogEntry, (*reading).readCatalog},
		{formatNPM, isPackageJSON, (*reading).readPackageJSON},
		{formatPython, isPyproject, (*reading).readPyproject},
		{formatRegistry, isRegistryManifest, (*reading).readRegistry},
		{"Smithery configuration", isSmithery, (*reading).readSmithery},
		{"ToolHive catalog entry", isToolHiveCatalog, (*reading).readToolHiveCatalog},
	}
}

// readValue reads a document in the format that claims it, and any other as a list, a reply or a request.
// A document that mixes formats is read as each, so that the order of the table decides nothing.
func (r *reading) readValue(root *tree.Node) {
	claimed := slices.DeleteFunc(formats(), func(f format) bool { return !f.claims(root) })
	if isBill(root) { // its names and packages are other people's
		claimed = []format{{name: "bill of materials", read: (*reading).readBill}}
	}
	for _, f := range claimed {
		r.recognise(f.name)
		f.read(r, root)
	}
	switch {
	case len(claimed) > 0:
	case root.Is(tree.Array):
		r.readBareList(root)
	case r.mapsNamesToTools(root):
		r.addList(list{kind: Tool, origin: Captured}, root.Members())
	default:
		r.readResult(root, page{})
	}
}
