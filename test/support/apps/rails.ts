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
