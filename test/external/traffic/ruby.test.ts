import { test } from "vitest";
import { checkStack } from "./stacks.js";

const SINATRA = `
require "sinatra/base"
class Kilns < Sinatra::Base
  post("/kilns/:id/fire") { params[:id] == "9" ? [409, '{"error":"kiln_hot"}'] : [201, '{"id":1}'] }
end
APP = Kilns`;

const RAILS = `
require "action_controller/railtie"
require "rails"
class Pottery < Rails::Application
  config.eager_load = false
  config.secret_key_base = "made up"
  config.logger = Logger.new(nil)
  config.hosts.clear
  config.action_dispatch.show_exceptions = true
end
Pottery.initialize!
Pottery.routes.draw { post "/kilns/:id/fire", to: "kilns#fire" }
class KilnsController < ActionController::API
  def fire = params[:id] == "9" ? render(json: { error: "kiln_hot" }, status: 409) : render(json: { id: 1 }, status: 201)
end`;

const STUB = `Rack::Test::Session.new(->(_) { [409, {}, ['{"error":"kiln_hot"}']] }).post("/kilns/2/fire").status`;
const GEMFILE = ["railties", "actionpack", "minitest", "rack-test"].map((name) => `gem "${name}"`).join("\n");

test("Rails' integration tests, under Bundler", () =>
  checkStack(
    {
      Gemfile: GEMFILE,
      "app.rb": RAILS,
      "test/kilns_test.rb": `
        require_relative "../app"
        require "minitest/autorun"
        class KilnsTest < ActionDispatch::IntegrationTest
          self.app = Pottery
          def fire(path) = post(path, params: { cone: 6 }, as: :json)
          test("fires") { fire "/kilns/1/fire"; assert_response 201 }
          test("shrugs") { fire "/kilns/9/fire" }
          test("is lost") { fire "/nowhere"; assert_response 404 }
          test("stubs") { assert_equal 409, ${STUB} }
        end`,
    },
    "bundle install --local --quiet && bundle exec ruby test/kilns_test.rb",
  ));

test("Sinatra under RSpec, with the user's own RUBYOPT", () =>
  checkStack(
    {
      "app.rb": SINATRA,
      "spec/kilns_spec.rb": `
        require "rack/test"
        RSpec.describe "kilns" do
          include Rack::Test::Methods
          def app = APP
          def fire(path) = post(path, '{"cone":6}', "CONTENT_TYPE" => "application/json").status
          it("fires") { expect(fire("/kilns/1/fire")).to eq 201 }
          it("shrugs") { fire "/kilns/9/fire" }
          it("is lost") { expect(fire("/nowhere")).to eq 404 }
          it("stubs") { expect(${STUB}).to eq 409 }
        end`,
    },
    "rspec",
    { env: { RUBYOPT: "-r./app" } },
  ));
