package browser

import (
	"bytes"
	"context"
	"errors"
	"os"

	"frobworld/internal/analysis/report"
	"frobworld/internal/lab/folder"
	"frobworld/internal/text/read"
)

// A reportRequest has the output folder attached, as a zip.
type reportRequest struct {
	attachment
	Author     string `json:"author"`
	Discussion string `json:"discussion"` // Markdown
}

// A reportReply has the PDF attached.
type reportReply struct {
	attachment
	Warnings []string `json:"warnings,omitempty"`
}

// A replayProgress says how far the report has come in playing a run again.
type replayProgress struct {
	Seed    int64 `json:"seed,string"`
	Day     int64 `json:"day"`
	LastDay int64 `json:"lastDay"`
}

// writeReport is frob report. It sends a [replayProgress] as "batch.replay".
func (s *Session) writeReport(request reportRequest) (reply reportReply, err error) {
	if len(request.Discussion) > read.MaxFile {
		return reply, errors.New("the discussion is over the limit of 1 MiB; shorten it")
	}
	if err := os.RemoveAll(batchPath(resultsFolder)); err != nil {
		return reply, err
	}
	if err := unpack(request.Bytes, batchPath("")); err != nil {
		return reply, err
	}
	warn := func(warning string) { reply.Warnings = append(reply.Warnings, warning) }
	stored, err := folder.Load(s.library, batchPath(resultsFolder), warn)
	if err != nil {
		return reply, err
	}
	options := report.Options{Author: request.Author, Notes: request.Discussion, Replaying: s.replayFollower(stored)}
	written, err := report.New(context.Background(), []*folder.Folder{stored}, options)
	if err != nil {
		return reply, err
	}
	var pdf bytes.Buffer
	err = written.WritePDF(&pdf)
	reply.Bytes = pdf.Bytes()
	reply.Warnings = append(reply.Warnings, written.Warnings...)
	return reply, err
}

func (s *Session) replayFollower(stored *folder.Folder) func(run, day, lastDay int64) {
	const slicesPerLook = 32 // those of a replay are too small to be worth a look at the clock each
	var events pulse
	played := 0
	return func(run, day, lastDay int64) {
		played++
		if played%slicesPerLook == 0 && events.isDue() {
			_, seed := stored.Plan.Locate(run)
			tell(s, "batch.replay", replayProgress{Seed: seed, Day: day, LastDay: lastDay})
		}
	}
}
