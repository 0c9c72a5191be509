package viz_test

import (
	"context"
	"fmt"
	"log"

	"frobworld/engine"
	"frobworld/presets"
	"frobworld/viz"
)

func ExampleRun() {
	library := presets.NewLibrary()
	model, err := library.Load("course", "INIT_FROBS=80")
	if err != nil {
		log.Fatal(err)
	}
	err = viz.Run(context.Background(), viz.Options{
		Library: library, Model: model, Seed: 1, Runs: 3,
		Finished: func(_ *engine.Model, row []engine.Value) error {
			_, err := fmt.Println(row)
			return err
		},
	})
	if err != nil {
		log.Fatal(err)
	}
}
