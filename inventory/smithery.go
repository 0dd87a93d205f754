package inventory

import "github.com/mcpvet/mcpvet/inventory/internal/tree"

func isSmithery(root *tree.Node) bool {
	return root.Has("startCommand") || root.Has("runtime") && stem(root.File) == "smithery"
}

// readSmithery reads smithery.yaml. Its commandFunction is JavaScript, and is kept as text.
func (r *reading) readSmithery(root *tree.Node) {
	start := root.Field("startCommand")
	d := Deployment{Settings: formSettings(start.Field("configSchema"))}
	if d.setTransport(textOf(start.Get("type"))); d.Transport != "" || len(d.Settings) > 0 {
		r.Deployments = append(r.Deployments, d)
	}
	r.addPassages(Paragraph, textOf(start.At("configSchema", "description")))
	r.addPassages(Code, textOf(start.Field("commandFunction")))
}
