// Package sources takes frob's own source files from the package at the root,
// which embeds them, to `frob web`, so that no public package exports them.
package sources

import "embed"

// Files have the paths that they have in the repository. They are there only in
// a program that imports package frobworld.
var Files embed.FS
