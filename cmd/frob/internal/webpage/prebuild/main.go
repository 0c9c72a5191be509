// Command prebuild writes the engine of the web page to a file, for internal/release to embed.
package main

import (
	"context"
	"io"
	"log"
	"os"

	"frobworld/cmd/frob/internal/webpage"
	"frobworld/internal/text/outfile"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("give the file to write")
	}
	say := func(line string) { log.Print(line) }
	err := outfile.Replace(os.Args[1], func(w io.Writer) error { return webpage.WriteEngine(context.Background(), w, say) })
	if err != nil {
		log.Fatal(err)
	}
}
