// Package ballast spares a short run its garbage collections, those during the
// initialisation of other packages included: having no imports, it comes before them.
package ballast

// Heap raises the size at which the collector starts. Never written, it takes no real memory.
var Heap = make([]byte, size)

// size is a variable, so that Heap is allocated at run time and counts as live heap.
var size = 24 << 20
