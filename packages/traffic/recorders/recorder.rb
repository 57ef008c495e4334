# Records the Rack apps that rack-test calls, Rails among them, as the lines that src/record/raw-line.ts describes.
# It requires nothing: a default gem that is loaded before Bundler may clash with the version in the Gemfile.
module GatewrightRecorder
  FOLDER = ENV["GATEWRIGHT_TRAFFIC"]

  class << self
    def attempt
      yield
    rescue StandardError
      nil
    end

    # Read at the first request, when Bundler has chosen its version of json.
    def settings
      @settings ||= begin
        require "json"
        JSON.parse(File.read("#{FOLDER}/settings.json"))
      end
    end

    def write(line)
      File.write("#{FOLDER}/ruby-#{Process.pid}.jsonl", "#{JSON.generate(line.compact)}\n", mode: "a")
    end

    # `data` is nil for a body that was not read.
    def describe(type, data, encoding = nil)
      body = { type: type.to_s, encoding: encoding.to_s, size: data ? data.bytesize : 1 }
      data && data.bytesize <= settings["maxBodyBytes"] ? body.merge(data: [data].pack("m0")) : body
    end

    def find_test
      example = defined?(RSpec) && RSpec.respond_to?(:current_example) && RSpec.current_example
      return { test: example.full_description, testFile: File.expand_path(example.metadata[:rerun_file_path]) } if example

      test = Thread.current.thread_variable_get(:gatewright_test)
      test ? { test: "#{test.class.name} > #{test.name}", testFile: File.expand_path(test.method(test.name).source_location[0]) } : {}
    end

    def find_route(env)
      return { routed: true, route: env["sinatra.route"].split(" ", 2)[1] } if env["sinatra.route"]
      return { routed: false } if env["sinatra.error"]
      return {} unless env["action_dispatch.routes"]

      parameters = env["action_dispatch.request.path_parameters"] || {}
      return { routed: false } if env["action_dispatch.exception"].class.name == "ActionController::RoutingError"
      return {} unless parameters[:controller]

      names = parameters.reject { |name, _| %i[controller action format].include?(name) }.invert
      path = env["gatewright.path"].sub(/\.#{parameters[:format]}\z/, "")
      { routed: true, route: path.split("/").map { |part| names[part] ? ":#{names[part]}" : part }.join("/") }
    end

    # The file of the code that answers tells the app from a test's stub.
    def locate(app, env)
      owner = env["action_controller.instance"] || app
      file =
        if owner.is_a?(Proc) then owner.source_location[0]
        elsif owner.respond_to?(:app_file) then owner.app_file
        else Object.const_source_location((owner.is_a?(Module) ? owner : owner.class).name)[0]
        end
      [File.realpath(file)]
    end

    def find_alteration(exchange, data)
      return nil if exchange[:files].any? && (exchange[:files] - settings["stubFiles"]).empty?

      settings["alterations"].find do |one|
        one["method"] == exchange[:method] && one["status"] == exchange[:status] &&
          Regexp.new(one["pattern"]).match?(exchange[:url].split("?")[0]) && Regexp.new(one["bodyPattern"]).match?(data)
      end
    end
  end

  class Middleware
    def initialize(app)
      @app = app
    end

    def call(env)
      exchange = !env.key?("gatewright.path") && GatewrightRecorder.attempt { begin_exchange(env) }
      return @app.call(env) unless exchange

      status, headers, body = @app.call(env)
      return [status, headers, body] unless body.respond_to?(:each)

      # rack-test reads the whole body at once too.
      parts = []
      begin
        body.each { |part| parts << part.dup }
      ensure
        body.close if body.respond_to?(:close)
      end
      GatewrightRecorder.attempt { finish(exchange, env, status, headers, parts) } || [status, headers, parts]
    end

    private

    def begin_exchange(env)
      input = env["rack.input"]
      sent = input.nil? ? "" : input.respond_to?(:string) ? input.string : nil
      path = env["gatewright.path"] = "#{env['SCRIPT_NAME']}#{env['PATH_INFO']}"
      request = GatewrightRecorder.describe(env["CONTENT_TYPE"], sent)
      { kind: "exchange", method: env["REQUEST_METHOD"], url: "#{path}?#{env['QUERY_STRING']}", request: request }
    end

    def finish(exchange, env, status, headers, parts)
      recorder = GatewrightRecorder
      header = ->(name) { headers.find { |key, _| key.downcase == name }&.last }
      data = parts.map(&:b).join
      exchange.merge!(recorder.attempt { recorder.find_test } || {}, recorder.find_route(env))
      exchange.merge!(status: status.to_i, files: recorder.attempt { recorder.locate(@app, env) } || [])
      alteration = recorder.find_alteration(exchange, data)
      response = recorder.describe(header["content-type"], data, header["content-encoding"])
      recorder.write(exchange.merge(response: response, altered: alteration&.fetch("id")))
      type = headers.keys.find { |key| key.downcase == "content-type" } || "content-type"
      alteration && [alteration["newStatus"], { type => "application/json" }, [recorder.settings["alteredBody"]]]
    end
  end

  module WrapsApp
    def initialize(app, *rest)
      super(app.respond_to?(:call) ? Middleware.new(app) : app, *rest)
    end
    ruby2_keywords :initialize if respond_to?(:ruby2_keywords, true)
  end

  module NamesTest
    def run(*)
      Thread.current.thread_variable_set(:gatewright_test, self)
      super
    ensure
      Thread.current.thread_variable_set(:gatewright_test, nil)
    end
  end

  PATCHES = {
    "Rack::Test::Session" => WrapsApp,
    "Rack::MockSession" => WrapsApp,
    "Rack::MockRequest" => WrapsApp,
    "Minitest::Test" => NamesTest
  }.freeze
  # A class may have a `name` of its own.
  NAME = Module.instance_method(:name)

  if FOLDER
    TracePoint.new(:end) do |point|
      patch = PATCHES[NAME.bind(point.self).call]
      point.self.prepend(patch) if patch
    end.enable
  end
end
