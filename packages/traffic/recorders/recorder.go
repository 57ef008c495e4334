// Appended to the standard library's net/http/httptest through an overlay, by src/record/attach-go.ts.
// It writes the lines that src/record/raw-line.ts describes. The names of its imports cannot clash with that package's.
package httptest

import (
	gwbufio "bufio"
	gwbytes "bytes"
	gwjson "encoding/json"
	gwfmt "fmt"
	gwio "io"
	gwnet "net"
	gwhttp "net/http"
	gwos "os"
	gwreflect "reflect"
	gwregexp "regexp"
	gwruntime "runtime"
	gwstrings "strings"
	gwsync "sync"
)

type gwAlteration struct {
	ID, Status, NewStatus int
	Method, Pattern       string
	BodyPattern           string
}

type gwExchange struct {
	id                        int
	request                   *gwhttp.Request
	method, url, test, inFile string
	files                     []string
	sent                      []byte // nil for a body that was not read
	writes                    int
	altered                   *gwAlteration
}

var gw struct {
	gwsync.Mutex
	once     gwsync.Once
	log      *gwos.File
	settings struct {
		MaxBodyBytes int
		AlteredBody  string
		StubFiles    []string
		Alterations  []gwAlteration
	}
	count   int
	waiting map[string][]*gwExchange // made by a test and not yet answered, by goroutine
	sending map[string]*gwExchange   // on the way to a server, by method and address
}

// A recorder is never told of its request, so it is paired with the one that its goroutine made last.
var gwPairs gwsync.Map

// A recorder has no end, so it is written again at each write, up to this many.
const gwMaxWrites = 16

var gwTestName = gwregexp.MustCompile(`\.((?:Test|Example|Fuzz)\w*)`)

func init() {
	gwhttp.GatewrightOnNew, gwhttp.GatewrightOnSend = gwOnNew, gwOnSend
}

// Reading the variable while a test runs also keeps `go test` from reusing a cached result.
func gwIsOn() bool {
	gw.once.Do(func() {
		folder := gwos.Getenv("GATEWRIGHT_TRAFFIC")
		text, err := gwos.ReadFile(folder + "/settings.json")
		if folder == "" || err != nil || gwjson.Unmarshal(text, &gw.settings) != nil {
			return
		}
		gw.waiting, gw.sending = map[string][]*gwExchange{}, map[string]*gwExchange{}
		gw.log, _ = gwos.OpenFile(gwfmt.Sprintf("%s/go-%d.jsonl", folder, gwos.Getpid()), gwos.O_WRONLY|gwos.O_APPEND|gwos.O_CREATE, 0o600)
	})
	return gw.log != nil
}

func gwGoroutine() string {
	header := make([]byte, 32)
	return gwstrings.Fields(string(header[:gwruntime.Stack(header, false)]))[1]
}

// The files on the stack (within the handler, if there is one), the outermost test on it, and whether a handler is running.
func gwReadStack() (files []string, test, testFile string, isServing bool) {
	callers := make([]uintptr, 64)
	frames := gwruntime.CallersFrames(callers[:gwruntime.Callers(2, callers)])
	inHandler := 0
	for more := true; more; {
		var frame gwruntime.Frame
		frame, more = frames.Next()
		if match := gwTestName.FindStringSubmatch(frame.Function); match != nil && gwstrings.HasSuffix(frame.File, "_test.go") {
			test, testFile = match[1], frame.File
		}
		isStandard := gwStandard.MatchString(frame.Function) || gwstrings.Contains(frame.File, "/pkg/mod/")
		if !isStandard && (len(files) == 0 || files[len(files)-1] != frame.File) {
			files = append(files, frame.File)
		}
		if gwstrings.HasSuffix(frame.Function, ".ServeHTTP") {
			isServing, inHandler = true, len(files)
		}
	}
	if isServing {
		files = files[:inHandler]
	}
	return
}

var gwStandard = gwregexp.MustCompile(`^(net/http|net|encoding/\w+|compress/\w+|\w+/template|testing|runtime|reflect|fmt|io|bufio|bytes|strings)[./]`)

func gwOnNew(request *gwhttp.Request, body gwio.Reader) {
	_, test, file, isServing := gwReadStack()
	if isServing || !gwIsOn() {
		return
	}
	exchange := &gwExchange{request: request, test: test, inFile: file}
	switch known := body.(type) {
	case nil:
		exchange.sent = []byte{}
	case *gwbytes.Buffer:
		exchange.sent = append([]byte{}, known.Bytes()...)
	case gwio.ReaderAt:
		if sized, ok := body.(interface{ Size() int64 }); ok && sized.Size() <= int64(gw.settings.MaxBodyBytes) {
			exchange.sent = make([]byte, sized.Size())
			known.ReadAt(exchange.sent, 0)
		}
	}
	goroutine := gwGoroutine()
	gw.Lock()
	defer gw.Unlock()
	gw.waiting[goroutine] = append(gw.waiting[goroutine], exchange)
}

func gwOnSend(request *gwhttp.Request) {
	_, test, file, isServing := gwReadStack()
	if request.URL == nil || isServing || !gwIsOn() {
		return
	}
	goroutine := gwGoroutine()
	gw.Lock()
	defer gw.Unlock()
	if waiting := gw.waiting[goroutine]; len(waiting) > 0 {
		gw.waiting[goroutine] = waiting[:len(waiting)-1]
	}
	gw.sending[request.Method+" "+request.URL.Host+request.URL.RequestURI()] = &gwExchange{test: test, inFile: file}
}

// Called after each write to a recorder.
func gwOnWrite(recorder *ResponseRecorder) {
	if !gwIsOn() {
		return
	}
	paired, isKnown := gwPairs.Load(recorder)
	if !isKnown {
		goroutine := gwGoroutine()
		gw.Lock()
		waiting := gw.waiting[goroutine]
		delete(gw.waiting, goroutine)
		gw.Unlock()
		paired = (*gwExchange)(nil)
		// Of several requests, any may be the one.
		if len(waiting) == 1 {
			waiting[0].begin()
			paired = waiting[0]
		}
		gwPairs.Store(recorder, paired)
	}
	exchange := paired.(*gwExchange)
	if exchange == nil || recorder.Body == nil {
		return
	}
	if exchange.writes++; exchange.writes <= gwMaxWrites && exchange.altered == nil {
		exchange.noteFiles()
		body := append([]byte{}, recorder.Body.Bytes()...)
		if exchange.writes == gwMaxWrites {
			body = nil
		}
		exchange.write(recorder.Code, recorder.HeaderMap, body)
	}
	if exchange.altered != nil {
		recorder.Code = exchange.altered.NewStatus
		recorder.Body.Reset()
		recorder.Body.WriteString(gw.settings.AlteredBody)
	}
}

func (exchange *gwExchange) begin() {
	gw.Lock()
	defer gw.Unlock()
	gw.count++
	exchange.id, exchange.method, exchange.url = gw.count, exchange.request.Method, exchange.request.URL.RequestURI()
}

// The code that chooses the answer tells the app from a test's stub.
func (exchange *gwExchange) noteFiles() {
	if len(exchange.files) == 0 {
		exchange.files, _, _, _ = gwReadStack()
	}
}

func (exchange *gwExchange) listAlterations(status int) (fitting []gwAlteration) {
	stubs := "\n" + gwstrings.Join(gw.settings.StubFiles, "\n") + "\n"
	isStub := len(exchange.files) > 0
	for _, file := range exchange.files {
		isStub = isStub && gwstrings.Contains(stubs, "\n"+file+"\n")
	}
	for _, one := range gw.settings.Alterations {
		isPath, _ := gwregexp.MatchString(one.Pattern, gwstrings.Split(exchange.url, "?")[0])
		if !isStub && isPath && one.Method == exchange.method && one.Status == status {
			fitting = append(fitting, one)
		}
	}
	return
}

func gwDescribe(header gwhttp.Header, data []byte) map[string]interface{} {
	body := map[string]interface{}{"type": header.Get("Content-Type"), "encoding": header.Get("Content-Encoding"), "size": 1}
	if data != nil && len(data) <= gw.settings.MaxBodyBytes {
		body["size"], body["data"] = len(data), data
	}
	return body
}

func (exchange *gwExchange) write(status int, header gwhttp.Header, body []byte) {
	line := map[string]interface{}{
		"kind": "exchange", "id": exchange.id, "method": exchange.method, "url": exchange.url, "status": status,
		"files": append([]string{}, exchange.files...), "request": gwDescribe(exchange.request.Header, exchange.sent), "response": gwDescribe(header, body),
	}
	if exchange.test != "" {
		line["test"], line["testFile"] = exchange.test, exchange.inFile
	}
	// The standard router notes its pattern from Go 1.23 on.
	if pattern := gwreflect.ValueOf(exchange.request).Elem().FieldByName("Pattern"); pattern.IsValid() && gwstrings.Contains(pattern.String(), "/") {
		line["route"] = pattern.String()[gwstrings.Index(pattern.String(), "/"):]
	}
	if status == 404 && gwstrings.TrimSpace(string(body)) == "404 page not found" {
		line["routed"] = false
	}
	for _, one := range exchange.listAlterations(status) {
		if one := one; exchange.altered == nil && gwregexp.MustCompile(one.BodyPattern).Match(body) {
			exchange.altered, line["altered"] = &one, one.ID
		}
	}
	text, _ := gwjson.Marshal(line)
	gw.log.Write(append(text, '\n'))
}

// Called as a test server starts.
func gwWrap(handler gwhttp.Handler) gwhttp.Handler {
	if handler == nil || !gwIsOn() {
		return handler
	}
	return gwhttp.HandlerFunc(func(writer gwhttp.ResponseWriter, request *gwhttp.Request) {
		exchange := &gwExchange{request: request}
		gw.Lock()
		if sender := gw.sending[request.Method+" "+request.Host+request.RequestURI]; sender != nil {
			exchange.test, exchange.inFile = sender.test, sender.inFile
		}
		gw.Unlock()
		exchange.begin()
		sent := &gwBody{ReadCloser: request.Body}
		if request.ContentLength != 0 {
			request.Body = sent
		}
		watched := &gwWriter{ResponseWriter: writer, exchange: exchange, body: []byte{}}
		handler.ServeHTTP(watched, request)
		if int64(len(sent.data)) == request.ContentLength {
			exchange.sent = append([]byte{}, sent.data...)
		}
		watched.finish()
	})
}

type gwBody struct {
	gwio.ReadCloser
	data []byte
}

func (body *gwBody) Read(into []byte) (int, error) {
	count, err := body.ReadCloser.Read(into)
	if len(body.data) <= gw.settings.MaxBodyBytes {
		body.data = append(body.data, into[:count]...)
	}
	return count, err
}

type gwWriter struct {
	gwhttp.ResponseWriter
	exchange           *gwExchange
	status             int
	body               []byte
	isHeld, isHijacked bool
}

func (writer *gwWriter) note(status int) {
	if writer.status == 0 && status >= 200 {
		writer.exchange.noteFiles()
		writer.status, writer.isHeld = status, len(writer.exchange.listAlterations(status)) > 0
	}
}

func (writer *gwWriter) WriteHeader(status int) {
	if writer.note(status); !writer.isHeld {
		writer.ResponseWriter.WriteHeader(status)
	}
}

func (writer *gwWriter) Write(data []byte) (int, error) {
	if writer.note(200); writer.isHeld || len(writer.body) <= gw.settings.MaxBodyBytes {
		writer.body = append(writer.body, data...)
	}
	if writer.isHeld {
		return len(data), nil
	}
	return writer.ResponseWriter.Write(data)
}

func (writer *gwWriter) finish() {
	if writer.isHijacked {
		return
	}
	writer.note(200)
	writer.exchange.write(writer.status, writer.Header(), writer.body)
	if altered := writer.exchange.altered; altered != nil {
		writer.Header().Del("Content-Length")
		writer.Header().Del("Content-Encoding")
		writer.status, writer.body = altered.NewStatus, []byte(gw.settings.AlteredBody)
	}
	if writer.isHeld {
		writer.ResponseWriter.WriteHeader(writer.status)
		writer.ResponseWriter.Write(writer.body)
	}
}

// Handlers ask for these by type.
func (writer *gwWriter) Unwrap() gwhttp.ResponseWriter { return writer.ResponseWriter }

func (writer *gwWriter) Flush() {
	if writer.note(200); !writer.isHeld {
		writer.ResponseWriter.(gwhttp.Flusher).Flush()
	}
}

func (writer *gwWriter) ReadFrom(source gwio.Reader) (int64, error) {
	return gwio.Copy(struct{ gwio.Writer }{writer}, source)
}

func (writer *gwWriter) CloseNotify() <-chan bool {
	return writer.ResponseWriter.(gwhttp.CloseNotifier).CloseNotify()
}

func (writer *gwWriter) Hijack() (gwnet.Conn, *gwbufio.ReadWriter, error) {
	hijacker, can := writer.ResponseWriter.(gwhttp.Hijacker)
	if !can {
		return nil, nil, gwhttp.ErrNotSupported
	}
	writer.isHijacked = true
	return hijacker.Hijack()
}
