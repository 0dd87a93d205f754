package program

import (
	"go/ast"
	goparser "go/parser"
	gotoken "go/token"
	"path"
	"strconv"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
)

const shortType = 40 // bytes

// converter turns Go's own syntax tree into the model.
type converter struct {
	file   *File
	places *gotoken.File
	depth  int
}

func parseGo(f *File) {
	if at := overLimit(f.Source); at > 0 {
		f.cut(at)
		return
	}
	set := gotoken.NewFileSet()
	tree, err := goparser.ParseFile(set, "", f.Source, goparser.SkipObjectResolution)
	if tree == nil || err != nil && len(tree.Decls) == 0 {
		f.cut(0)
		return
	}
	c := converter{file: f, places: set.File(tree.FileStart)}
	f.Root.Kids = convertAll(&c, tree.Decls)
}

// overLimit finds nesting, or a number of signs, on which Go's parser would spend hundreds of
// megabytes. Those in strings count too, so it allows more than the other languages get.
func overLimit(text string) (offset int) {
	depth, signs := 0, 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth = max(depth-1, 0)
		case c == '\n' || c > ' ' && !isWordByte(c):
			signs++
		}
		if depth > 10*maxNesting || signs > maxTokens/2 {
			return i
		}
	}
	return 0
}

func (c *converter) node(at ast.Node, kind Kind, text string, kids ...*Node) *Node {
	// The unadjusted position: a //line comment must not move a citation.
	place := c.places.PositionFor(at.Pos(), false)
	return c.file.node(kind, int32(max(place.Line, 1)), int32(place.Offset), text, kids)
}

func convertAll[T ast.Node](c *converter, list []T) []*Node {
	return lists.Map(list, func(n T) *Node { return c.convert(n) })
}

// tuple is the only expression, or a list of several.
func (c *converter) tuple(list []ast.Expr) *Node {
	switch len(list) {
	case 0:
		return nil
	case 1:
		return c.convert(list[0])
	}
	return c.node(list[0], List, "", convertAll(c, list)...)
}

func (c *converter) convert(n ast.Node) *Node {
	if c.depth++; c.depth > maxHeight && n != nil {
		c.file.cut(c.places.Offset(n.Pos()))
		n = nil
	}
	defer func() { c.depth-- }()
	switch n := n.(type) {
	case nil:
		return nil
	case ast.Expr:
		return c.expression(n)
	case *ast.FuncDecl:
		return c.declaredFunction(n)
	case *ast.ImportSpec:
		return c.importOf(n)
	case *ast.TypeSpec:
		if fields, isStruct := n.Type.(*ast.StructType); isStruct {
			return c.structure(n.Name.Name, fields)
		}
		return c.node(n, Assign, "", c.convert(n.Name), c.convert(n.Type))
	case *ast.ValueSpec:
		names := lists.Map(n.Names, func(name *ast.Ident) ast.Expr { return name })
		return c.node(n, Assign, "", c.tuple(names), c.tuple(n.Values), c.convert(n.Type))
	case *ast.AssignStmt:
		value := c.tuple(n.Rhs)
		if n.Tok == gotoken.ADD_ASSIGN {
			value = c.node(n, Op, "+", c.node(n, Name, c.tuple(n.Lhs).Word()), value)
		}
		return c.node(n, Assign, "", c.tuple(n.Lhs), value)
	case *ast.ExprStmt:
		return c.convert(n.X)
	case *ast.ReturnStmt:
		return c.node(n, Return, "", c.tuple(n.Results))
	case *ast.IfStmt:
		return c.node(n, Block, "", c.convert(n.Init), c.node(n, If, "", c.convert(n.Cond), c.convert(n.Body), c.convert(n.Else)))
	case *ast.CaseClause:
		return c.node(n, If, "", c.node(n, Op, "==", nil, c.tuple(n.List)), c.node(n, Block, "", convertAll(c, n.Body)...))
	case *ast.RangeStmt:
		entries := c.node(n.X, Call, "", c.node(n.X, Member, "entries", c.convert(n.X)))
		return c.node(n, For, "", c.node(n, List, "", c.convert(n.Key), c.convert(n.Value)), entries, c.convert(n.Body))
	}
	return c.parts(n, Block)
}

// parts keeps what is inside a construct that has no meaning of its own here.
func (c *converter) parts(n ast.Node, kind Kind) *Node {
	whole := c.node(n, kind, "")
	ast.Inspect(n, func(part ast.Node) bool {
		if part != n && part != nil {
			whole.add(c.convert(part))
		}
		return part == n
	})
	return whole
}

func (c *converter) expression(e ast.Expr) *Node {
	switch e := e.(type) {
	case *ast.Ident:
		return c.node(e, Name, e.Name)
	case *ast.BasicLit:
		return c.literal(e)
	case *ast.SelectorExpr:
		return c.node(e, Member, e.Sel.Name, c.convert(e.X))
	case *ast.IndexExpr, *ast.IndexListExpr:
		return c.parts(e, Index)
	case *ast.CallExpr:
		call := c.node(e, Call, "", convertAll(c, append([]ast.Expr{e.Fun}, e.Args...))...)
		if last := len(call.Kids) - 1; e.Ellipsis.IsValid() {
			call.Kids[last] = c.node(e, Spread, "", call.Kids[last])
		}
		return call
	case *ast.CompositeLit:
		return c.composite(e, e.Type)
	case *ast.FuncLit:
		return c.node(e, Func, "", c.fields(e, e.Type.Params), c.convert(e.Body))
	case *ast.StructType:
		return c.structure("", e)
	case *ast.ArrayType:
		return c.node(e, Index, "", c.node(e, Name, "list"), c.convert(e.Elt))
	case *ast.MapType, *ast.InterfaceType, *ast.FuncType:
		return c.node(e, Name, "object")
	case *ast.BinaryExpr:
		left, right := c.convert(e.X), c.convert(e.Y)
		if left.IsOp("+") && e.Op == gotoken.ADD {
			return left.add(right)
		}
		return c.node(e, Op, e.Op.String(), left, right)
	case *ast.UnaryExpr:
		if e.Op != gotoken.AND {
			return c.node(e, Op, e.Op.String(), c.convert(e.X))
		}
		return c.convert(e.X)
	case *ast.ParenExpr, *ast.StarExpr, *ast.TypeAssertExpr:
		return c.parts(e, Op).Kid(0)
	}
	return c.parts(e, Op)
}

func (c *converter) literal(e *ast.BasicLit) *Node {
	text, err := strconv.Unquote(e.Value)
	if e.Kind != gotoken.STRING || err != nil {
		return c.node(e, Number, e.Value)
	}
	n := c.node(e, String, text)
	if !strings.Contains(e.Value, "\n") {
		return n
	}
	n.Kind, n.Text = Template, ""
	at := *n
	for line := range strings.Lines(text) {
		n.add(at.with(String, line))
		at.Line++
		at.Offset = min(at.Offset+int32(lineLength(c.file.Source[at.Offset:]))+1, int32(len(c.file.Source)))
	}
	return n
}

// composite reads a slice as a List, a map as an Object, and a struct as a Call of its type.
func (c *converter) composite(e *ast.CompositeLit, of ast.Expr) *Node {
	n := c.node(e, Call, "")
	var elements ast.Expr
	switch of := of.(type) {
	case *ast.ArrayType:
		n.Kind, elements = List, of.Elt
	case *ast.MapType:
		n.Kind, elements = Object, of.Value
	case *ast.StructType: // a table's rows must not each hold a copy of it
		n.add(c.node(e, Name, "struct"))
		n.add(c.composite(e, nil).From(1)...)
		return nameValues(n, of)
	default:
		n.add(c.convert(of))
	}
	value := func(v ast.Expr) *Node {
		if inner, ok := v.(*ast.CompositeLit); ok && inner.Type == nil {
			return c.composite(inner, elements)
		}
		return c.convert(v)
	}
	for _, element := range e.Elts {
		entry, isKeyed := element.(*ast.KeyValueExpr)
		if !isKeyed {
			n.add(value(element))
		} else if key := c.convert(entry.Key); key != nil {
			if n.Kind == Call && key.Is(Name) {
				key.Kind = String
			}
			n.add(pair(key, value(entry.Value)))
		}
	}
	return n
}

// nameValues gives their keys to the values of a literal whose struct has no name.
func nameValues(n *Node, of *ast.StructType) *Node {
	at := 1
	for _, field := range of.Fields.List {
		for _, name := range field.Names {
			if value := n.Kid(at); value == nil {
				return n
			} else if !value.Is(Pair) {
				n.Kids[at] = value.with(Pair, name.Name, value)
			}
			at++
		}
	}
	return n
}

// fields reads parameters or the fields of a struct. One without a name has no target.
func (c *converter) fields(at ast.Node, list *ast.FieldList) *Node {
	n := c.node(at, List, "")
	for _, field := range list.List {
		for i := range max(len(field.Names), 1) {
			entry := c.node(field, Assign, "", nil, nil, nil)
			if i < len(field.Names) {
				entry.Kids[0] = c.convert(field.Names[i])
			}
			if _, isRest := field.Type.(*ast.Ellipsis); isRest {
				entry.Kids[0] = c.node(field, Spread, "", entry.Kids[0])
			}
			if field.Tag != nil {
				entry.Kids[1] = c.literal(field.Tag)
			}
			// Names that share a struct get it once, or nesting would multiply it.
			if i == 0 || field.Type.End()-field.Type.Pos() < shortType {
				entry.Kids[2] = c.convert(field.Type)
			}
			n.add(entry)
		}
	}
	return n
}

func (c *converter) structure(name string, e *ast.StructType) *Node {
	bases, body := c.node(e, List, ""), c.node(e, Block, "")
	for _, field := range c.fields(e, e.Fields).Kids {
		if field.Kid(0) == nil {
			bases.add(field.Kid(2))
		} else {
			body.add(field)
		}
	}
	return c.node(e, Class, name, bases, body)
}

// declaredFunction binds a method as Type.Method, and its receiver to "this" of that type.
func (c *converter) declaredFunction(d *ast.FuncDecl) *Node {
	n := c.node(d, Func, d.Name.Name, c.fields(d, d.Type.Params), c.node(d, Block, ""))
	if d.Body != nil {
		n.Kids[1].Kids = convertAll(c, d.Body.List)
	}
	if d.Recv != nil && len(d.Recv.List) > 0 {
		receiver := c.fields(d, d.Recv).Kid(0)
		n.Text = receiver.Kid(2).Word() + "." + n.Text
		receiver.Kids[1] = receiver.with(Name, "this")
		n.Kids[1].add(receiver)
	}
	return n
}

func (c *converter) importOf(spec *ast.ImportSpec) *Node {
	module := c.literal(spec.Path).Text
	name := path.Base(module)
	if _, err := strconv.Atoi(strings.TrimPrefix(name, "v")); err == nil {
		name = path.Base(path.Dir(module))
	}
	name, _, _ = strings.Cut(strings.TrimSuffix(strings.TrimPrefix(name, "go-"), "-go"), ".")
	if spec.Name != nil {
		name = spec.Name.Name
	}
	return imported(c.node(spec, Name, name), module, "")
}
