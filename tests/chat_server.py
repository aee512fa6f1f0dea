"""A local OpenAI-compatible server that follows a script.

    with ChatServer(["text", {"http_status": 429}, completion("cut", finish="length")]) as server:
        OpenAIChat("name", server.url)

A script is a list of replies, one string for every call, or a function from a request's body to a reply.
A reply is text, `HANG`, `DROP`, a dict with `http_status` (and `body`, `retry_after`, `headers`), or the
body of a 200, which is streamed if the request asks for that. A list is a stream of those chunks, and may
end in `HANG` or `DROP`.
"""

import json
import select
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HANG, DROP = object(), object()
USAGE = {"prompt_tokens": 20, "completion_tokens": 10, "total_tokens": 30}


def completion(text, *, finish="stop", usage=USAGE, **message):
    choice = {
        "index": 0,
        "finish_reason": finish,
        "message": {"role": "assistant", "content": text, **message},
    }
    return {
        "id": "chat-1",
        "created": 1,
        "model": "m",
        "object": "chat.completion",
        "choices": [choice],
        "usage": usage,
    }


def chunk(finish=None, **delta):
    choice = {"index": 0, "delta": delta, "finish_reason": finish}
    return {
        "id": "chat-1",
        "object": "chat.completion.chunk",
        "created": 1,
        "model": "m",
        "choices": [choice],
    }


def _pieces(text):
    return [text[start : start + 7] for start in range(0, len(text), 7)]


def streamed(reply):
    message, finish = reply["choices"][0]["message"], reply["choices"][0]["finish_reason"]
    chunks = [chunk(role="assistant"), *(chunk(content=piece) for piece in _pieces(message["content"] or ""))]
    for index, call in enumerate(message.get("tool_calls") or ()):
        chunks.append(
            chunk(tool_calls=[{**call, "index": index, "function": {"name": call["function"]["name"]}}])
        )
        pieces = _pieces(call["function"]["arguments"])
        chunks += [chunk(tool_calls=[{"index": index, "function": {"arguments": one}}]) for one in pieces]
    return [*chunks, chunk(finish), {**chunk(), "choices": [], "usage": reply["usage"]}]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.do_POST()

    def _hang(self):
        """Until the server closes, or the caller leaves."""
        while not self.server.closing.is_set():
            if select.select([self.connection], [], [], 0.02)[0]:
                return self.server.left.set()
        return None

    def _stream(self, chunks):
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for one in chunks:
            if one is HANG or one is DROP:
                return self._hang() if one is HANG else None
            self.wfile.write(f"data: {json.dumps(one, ensure_ascii=False)}\n\n".encode())
        return self.wfile.write(b"data: [DONE]\n\n")

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "{}")
        self.server.paths.append(self.path)
        reply = self.server.next_reply(body, self.headers)
        if reply is HANG:
            self._hang()
        if reply is HANG or reply is DROP:
            return
        if isinstance(reply, str):
            reply = completion(reply)
        if body.get("stream") and "choices" in reply:
            reply = streamed(reply)
        if isinstance(reply, list):
            self._stream(reply)
            return
        content = reply.get("body", "") if "http_status" in reply else reply
        payload = (content if isinstance(content, str) else json.dumps(content)).encode()
        self.send_response(reply.get("http_status", 200))
        if "retry_after" in reply:
            self.send_header("Retry-After", str(reply["retry_after"]))
        for name, value in reply.get("headers", {}).items():
            self.send_header(name, value)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(payload)))
        self.end_headers()
        self.wfile.write(payload)

    def log_message(self, *arguments):
        pass


class ChatServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.headers, self.paths = [], [], []
        self.called, self.closing, self.left = threading.Event(), threading.Event(), threading.Event()
        self._script, self._lock = script, threading.Lock()

    @property
    def prompts(self):
        return ["\n\n".join(message["content"] for message in body["messages"]) for body in self.requests]

    def next_reply(self, body, headers):
        with self._lock:
            position = len(self.requests)
            self.requests.append(body)
            self.headers.append(headers)
        self.called.set()
        if callable(self._script):
            return self._script(body)
        if isinstance(self._script, str):
            return self._script
        if position >= len(self._script):
            return {"http_status": 400, "body": "the script has no reply left"}
        return self._script[position]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.closing.set()
        self.shutdown()
        self.server_close()
