package example

import (
	"os"
	"runtime"
	"strconv"
	"testing"
	"time"
)

var nowhere *int

func TestPasses(t *testing.T) {
	if runtime.GOOS != "darwin" {
		t.Fatal("built for", runtime.GOOS)
	}
}

func TestPassesByRecovering(t *testing.T) {
	defer func() { t.Log(recover()) }()
	*nowhere = 1
}

func TestFails(t *testing.T) { t.Error("as it should") }

func TestPanics(t *testing.T) { *nowhere = 1 }

func TestHangs(t *testing.T) {
	if err := os.WriteFile(os.Getenv("STARTED"), []byte(strconv.Itoa(os.Getpid())), 0o600); err != nil {
		t.Skip(err)
	}
	time.Sleep(time.Hour)
}
