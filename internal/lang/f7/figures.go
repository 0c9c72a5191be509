package f7

// Figures are the counts of a genome that its model's lists do not give at once.
type Figures struct {
	Sections int
	Sensors  int // neurons that sense the body or the world
	Muscles  int
}

// Measure is [Convert], with the genome's figures.
func Measure(genome Genome, options Options) (*Model, Figures) {
	d := newDecoder(genome, options)
	model := d.decode()
	figures := Figures{Sections: len(d.starts)}
	for _, neuron := range model.Neurons {
		class := neuron.Class
		switch {
		case !class.Output:
			figures.Muscles++
		case class.Site == OnPart, class.Site == OnJoint:
			figures.Sensors++
		}
	}
	return model, figures
}
