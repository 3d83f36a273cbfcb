# `make check` tests every example, `make queens.run` runs one, and `make spheres.ppm` draws a picture.

MINCC ?= $(firstword $(wildcard ../build/mincc) mincc)
include ../Makefile.inc

spheres.ppm: raytracer.ml
	$(MINCC) run $(MINCCFLAGS) $< -- 1200 > $@
