// Package lists has the few operations on slices that the standard library lacks. None alters its argument.
package lists

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Map returns what to makes of each item.
func Map[From, To any](items []From, to func(From) To) []To {
	mapped := make([]To, len(items))
	for i, item := range items {
		mapped[i] = to(item)
	}
	return mapped
}

// Strings spells out names such as effects or formats.
func Strings[Name ~string](names []Name) []string {
	return Map(names, func(name Name) string { return string(name) })
}

// Where returns the items that meet a condition, or nil.
func Where[T any](items []T, meets func(T) bool) (met []T) {
	for _, item := range items {
		if meets(item) {
			met = append(met, item)
		}
	}
	return met
}

// Split returns the items that meet a condition, and the rest.
func Split[T any](items []T, meets func(T) bool) (met, rest []T) {
	for _, item := range items {
		if meets(item) {
			met = append(met, item)
		} else {
			rest = append(rest, item)
		}
	}
	return met, rest
}

// Find returns the first item that meets a condition, or the zero value.
func Find[T any](items []T, meets func(T) bool) (found T) {
	if i := slices.IndexFunc(items, meets); i >= 0 {
		found = items[i]
	}
	return found
}

// Among reports whether an item is one of the choices.
func Among[T comparable](item T, choices ...T) bool { return slices.Contains(choices, item) }

// First returns at most the first n items.
func First[T any](items []T, n int) []T { return slices.Clip(items[:min(len(items), n)]) }

// Set holds the items of all the lists.
func Set[T comparable](lists ...[]T) map[T]bool {
	set := map[T]bool{}
	for _, list := range lists {
		for _, item := range list {
			set[item] = true
		}
	}
	return set
}

// Without returns the items that are not among others, or nil.
func Without[T comparable](items, others []T) []T {
	excluded := Set(others)
	return Where(items, func(item T) bool { return !excluded[item] })
}

// Group gathers the items that have one key. Groups and their items keep their order.
func Group[T any, Key comparable](items []T, key func(T) Key) (groups [][]T) {
	position := map[Key]int{}
	for _, item := range items {
		k := key(item)
		if _, known := position[k]; !known {
			position[k], groups = len(groups), append(groups, nil)
		}
		groups[position[k]] = append(groups[position[k]], item)
	}
	return groups
}

// InParallel calls work for each of 0 to count-1, on as many cores as there are.
func InParallel(count int, work func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	workers.Wait()
}
