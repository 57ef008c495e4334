const controller = (name, actions) => `class ${name}Controller < ApplicationController
${actions.map((action) => `  def ${action}\n    head :ok\n  end\n`).join("")}end\n`;
const ALL = ["index", "create", "new", "edit", "show", "update", "destroy"];

/** A runnable app. Unit tests check it against a contract, and the external suite against the real framework. */
export const RAILS_APP = {
  "config/routes.rb": `Rails.application.routes.draw do
  root "shelves#index"
  concern :notable do
    resources :notes, only: %i[index show]
  end
  namespace :api do
    scope "v1", module: :v1 do
      resources :loans, only: [:create, :show, :destroy] do
        get :overdue, on: :collection
        member { post "late-fee" }
      end
    end
  end
  resources :shelves, except: :destroy, param: :code, concerns: :notable, path_names: { new: "build" } do
    resources :tools, shallow: true do
      resource :lock, only: :show
    end
    get "count", to: "shelves#index"
  end
  resource :account, path: "me", controller: :shelves, only: %i[show update] do
    get :index
  end
  scope "(:locale)", locale: /en|de/ do
    match "hours" => "shelves#show", via: [:get, :post]
  end
  %w[north south].each { |wing| get "wings/#{wing}", to: "shelves#index" }
  namespace(:locks) { get :index }
  draw :admin
end
`,
  "config/routes/admin.rb": `namespace :admin, path: "staff" do\n  get "keys/index"\nend\n`,
  "app/controllers/application_controller.rb": `class ApplicationController < ActionController::API
  include Replies
end
`,
  "app/controllers/concerns/replies.rb": `module Replies
  def reply(body, status: :ok)
    render json: body, status: status
  end
end
`,
  "app/controllers/api/v1/loans_controller.rb": `module Api
  module V1
    class LoansController < ApplicationController
      before_action :find_loan, only: :show

      def create
        return reply({ error: "tool_on_loan" }, status: :conflict) if loan_params[:tool_id] == 13
        reply(present(1), status: :created)
      end

      def show
        render json: present(params[:id])
      end

      def destroy; end

      def overdue
        reply []
      end

      def late_fee
        head :accepted
      end

      private

      def find_loan
        render json: { error: "loan_not_found" }, status: 404 if params[:id] == "13"
      end

      def present(id)
        { id: id.to_i, open: true }
      end

      def loan_params
        params.require(:terms).permit(:tool_id, :days, tags: [])
      end
    end
  end
end
`,
  "app/controllers/shelves_controller.rb": controller("Shelves", ALL),
  "app/controllers/tools_controller.rb": controller("Tools", ALL),
  "app/controllers/notes_controller.rb": controller("Notes", ALL),
  "app/controllers/locks_controller.rb": controller("Locks", ALL),
  "app/controllers/admin/keys_controller.rb": controller("Admin::Keys", ["index"]),
};

/** The same, for what is read from models, Jbuilder templates and serializers. */
export const RAILS_MODELS_APP = {
  Gemfile: 'gem "jbuilder"\ngem "active_model_serializers"\n',
  "config/routes.rb": `Rails.application.routes.draw do
  defaults format: :json do
    resources :tools, only: %i[index show create]
    %w[plain card label picked].each { |name| get "tools/:id/#{name}", to: "tools##{name}" }
  end
end
`,
  "db/schema.rb": `ActiveRecord::Schema.define(version: 1) do
  create_table "shelves", force: :cascade do |t|
    t.string "code", null: false
  end
  create_table "tools", force: :cascade do |t|
    t.string "name"
    t.integer "state", default: 0, null: false
    t.decimal "deposit", default: "2.5", null: false
    t.float "weight", default: 1.5, null: false
    t.boolean "sharp", default: false, null: false
    t.string "note"
    t.integer "shelf_id", default: 7, null: false
    t.datetime "created_at", null: false
    t.index ["name"], name: "by_name"
  end
end
`,
  "db/seeds.rb": 'Shelf.create!(id: 7, code: "A").tools.create!(id: 7, name: "saw")\n',
  "app/models/shelf.rb": "class Shelf < ActiveRecord::Base\n  has_many :tools\nend\n",
  "app/models/tool.rb": `class Tool < ActiveRecord::Base
  belongs_to :shelf
  enum state: { free: 0, lent: 1 }
  validates :name, presence: true
  scope :recent, -> { order(:id) }
  def title = "The #{name}"
end
`,
  "app/serializers/card_serializer.rb": `class CardSerializer < ActiveModel::Serializer
  attributes :id, :heavy
  attribute :name, key: :title
  def heavy
    object.weight > 9
  end
end
`,
  "app/presenters/label.rb": `class Label
  attr_reader :tool
  def initialize(tool)
    @tool = tool
  end
  def call
    label = { code: tool.shelf.code }.merge(made: @tool.created_at)
    label[:sharp] = tool.sharp
    label
  end
end
`,
  "app/controllers/tools_controller.rb": `class ToolsController < ActionController::Base
  skip_forgery_protection
  before_action :find_tool, except: %i[index create]
  def index
    @tools = Shelf.find(7).tools.recent
  end
  def show; end
  def create
    @tool = Tool.create!(tool_params)
    render :show, status: :created
  end
  def plain
    render json: @tool.as_json
  end
  def card
    render json: @tool, serializer: CardSerializer
  end
  def label
    render json: Label.new(@tool).call
  end
  def picked
    render json: @tool.as_json(only: %i[id sharp], methods: :title, include: :shelf)
  end

  private

  def find_tool
    @tool = Tool.find(params[:id])
  end
  def tool_params
    params.permit(:name, :weight, :note)
  end
end
`,
  "app/views/tools/index.json.jbuilder": 'json.array! @tools, partial: "tools/tool", as: :tool\n',
  "app/views/tools/_tool.json.jbuilder": "json.extract! tool, :id, :state, :deposit\njson.(tool, :note, :weight)\n",
  "app/views/tools/show.json.jbuilder": `json.partial! "tools/tool", tool: @tool
json.shelf @tool.shelf, :code
json.neighbours @tool.shelf.tools, :name
json.others(@tool.shelf.tools) { |other| json.weight other.weight }
json.set! :size do
  json.merge!({ long: true })
end
`,
};
