// Made by `make client`. Do not edit.
export interface paths {
    "/api/datasets/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Preview Import
         * @description How a file would be read. Nothing is stored.
         */
        post: operations["preview_import"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Datasets */
        get: operations["list_datasets"];
        put?: never;
        /** Import Dataset */
        post: operations["import_dataset"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/rows": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Add Rows */
        post: operations["add_rows"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Dataset */
        get: operations["get_dataset"];
        put?: never;
        post?: never;
        /** Delete Dataset */
        delete: operations["delete_dataset"];
        options?: never;
        head?: never;
        /** Rename Dataset */
        patch: operations["rename_dataset"];
        trace?: never;
    };
    "/api/datasets/{dataset_id}/categories": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Categories */
        get: operations["list_categories"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/example": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Open Example
         * @description The bundled example with its prompt and evaluator, imported on first use.
         */
        post: operations["open_example"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/versions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Versions
         * @description Oldest first, without the optimizer's hidden candidates.
         */
        get: operations["list_versions"];
        put?: never;
        /** Save Version */
        post: operations["save_version"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/versions/{version_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Version */
        get: operations["get_version"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/versions/{version_id}/diff": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Diff Version
         * @description The change from another version, by default from the parent.
         */
        get: operations["diff_version"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/versions/{version_id}/revert": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Revert To Version */
        post: operations["revert_to_version"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/versions/{version_id}/promote": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Promote Version */
        post: operations["promote_version"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/prompts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Promoted Prompts */
        get: operations["list_promoted_prompts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/prompts/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Promoted Prompt */
        get: operations["get_promoted_prompt"];
        put?: never;
        post?: never;
        /** Withdraw Promoted Prompt */
        delete: operations["withdraw_promoted_prompt"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/plugins": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Plugins
         * @description The function plugins on offer, and the folder into which users drop their own.
         */
        get: operations["list_plugins"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/evaluators": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Evaluators */
        get: operations["list_evaluators"];
        put?: never;
        /** Create Evaluator */
        post: operations["create_evaluator"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/evaluators/{evaluator_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Edit Evaluator
         * @description A changed definition makes a new version, and the old one's scores show as stale.
         */
        put: operations["edit_evaluator"];
        post?: never;
        /** Delete Evaluator */
        delete: operations["delete_evaluator"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/evaluators": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Dataset Evaluators */
        get: operations["list_dataset_evaluators"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/evaluators/{evaluator_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Attach Evaluator
         * @description Use an evaluator on a dataset, or change its weight and threshold there.
         */
        put: operations["attach_evaluator"];
        post?: never;
        /** Detach Evaluator */
        delete: operations["detach_evaluator"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/versions/{version_id}/run": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Run Version */
        post: operations["run_version"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/versions/{version_id}/forecast": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Forecast Version Run */
        get: operations["forecast_version_run"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/render": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Render Prompt
         * @description The messages that unsaved templates give for one row. No model is called.
         */
        post: operations["render_prompt"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/try-prompt": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Try Prompt
         * @description Run an unsaved prompt on one row, and score it.
         */
        post: operations["try_prompt"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/try-evaluator": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Try Evaluator
         * @description Run an unsaved evaluator on one row and output.
         */
        post: operations["try_evaluator"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/summary": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Summary */
        get: operations["get_summary"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/table": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Table */
        get: operations["get_table"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/rows/{position}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Row */
        get: operations["get_row"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/export.{file_format}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Table
         * @description The rows that pass the filters, with each version's outputs, scores and labels.
         */
        get: operations["export_table"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/outputs/{output_id}/label": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Set Label
         * @description Set or clear one person's thumb or note. Returns every label on that text.
         */
        patch: operations["set_label"];
        trace?: never;
    };
    "/api/datasets/{dataset_id}/optimizations/forecast": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Forecast Optimization
         * @description What a run would take. It is refused here whenever its budget would be at the start.
         */
        post: operations["forecast_optimization"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/optimizations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Start Optimization */
        post: operations["start_optimization"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/optimizations/{optimization_id}/extend": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Extend Optimization
         * @description Go on searching under higher caps, and test again.
         */
        post: operations["extend_optimization"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/optimizations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Optimizations */
        get: operations["list_optimizations"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/optimizations/{optimization_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Optimization */
        get: operations["get_optimization"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/optimizations/{optimization_id}/candidates/{candidate_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Candidate
         * @description Candidate 0 is the starting prompt.
         */
        get: operations["get_candidate"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/optimizations/{optimization_id}/candidates/{candidate_id}/promote": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Promote Candidate
         * @description Add a candidate to the history as a version, and point a name at it.
         */
        post: operations["promote_candidate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/optimizations/{optimization_id}/grid": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Grid */
        get: operations["get_grid"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/optimizations/{optimization_id}/report.md": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Optimization Report */
        get: operations["get_optimization_report"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/jobs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Jobs
         * @description The 50 latest jobs, active ones first, those of the command line included.
         */
        get: operations["list_jobs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/jobs/{job_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Job */
        get: operations["get_job"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/jobs/{job_id}/stop": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Stop Job */
        post: operations["stop_job"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/jobs/{job_id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Resume Job */
        post: operations["resume_job"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/providers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Providers
         * @description Says where there are keys. No route returns one.
         */
        get: operations["list_providers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/providers/{provider_id}/key": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Set Provider Key */
        put: operations["set_provider_key"];
        post?: never;
        /**
         * Delete Provider Key
         * @description Deletes the stored key. One in the environment then applies again.
         */
        delete: operations["delete_provider_key"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/endpoints": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Save Endpoint */
        put: operations["save_endpoint"];
        post?: never;
        /** Remove Endpoint */
        delete: operations["remove_endpoint"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/endpoints/models": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Endpoint Models
         * @description Asks a saved endpoint which models it serves.
         */
        get: operations["list_endpoint_models"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Model Choices
         * @description Ready models first. An endpoint that does not answer is left out.
         */
        get: operations["list_model_choices"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check Connection
         * @description Makes one real call of at most 16 output tokens. A local model is downloaded if need be.
         */
        post: operations["check_connection"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/health": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Check Health
         * @description Answers once the server is ready.
         */
        get: operations["check_health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** CandidateDetail */
        CandidateDetail: {
            /** Id */
            id: number;
            /**
             * Version Id
             * @description Its hidden version, once it has run on a row.
             */
            version_id: number | null;
            /**
             * Version Number
             * @description Set once it has been promoted.
             */
            version_number: number | null;
            /** Parents */
            parents: number[];
            /**
             * Edit
             * @enum {string}
             */
            edit: "start" | "draft" | "targeted" | "rewrite" | "shorten" | "examples" | "merge" | "combine";
            /** Round */
            round: number;
            /** Born At Calls */
            born_at_calls: number;
            /**
             * Rows
             * @description Search rows that it has run on.
             */
            rows: number;
            /**
             * Score
             * @description Estimated on search rows, so the best is optimistic.
             */
            score: number | null;
            /** Uncertainty */
            uncertainty: number | null;
            /** Cost */
            cost: number | null;
            /** Latency */
            latency: number | null;
            /** Tokens */
            tokens: number | null;
            /** Length */
            length: number;
            /** On Front */
            on_front: boolean;
            /**
             * Status
             * @enum {string}
             */
            status: "testing" | "kept" | "dropped" | "best";
            /** Reason */
            reason: string;
            /** Texts */
            texts: {
                [key: string]: string;
            };
            /**
             * Parent Texts
             * @description Of its first parent.
             */
            parent_texts: {
                [key: string]: string;
            } | null;
            /**
             * Request
             * @description What the reflection model was sent.
             */
            request: string;
            /** Rows Read */
            rows_read: components["schemas"]["RowRead"][];
            /** Notes Read */
            notes_read: components["schemas"]["LabelWithText"][];
        };
        /** CandidateView */
        CandidateView: {
            /** Id */
            id: number;
            /**
             * Version Id
             * @description Its hidden version, once it has run on a row.
             */
            version_id: number | null;
            /**
             * Version Number
             * @description Set once it has been promoted.
             */
            version_number: number | null;
            /** Parents */
            parents: number[];
            /**
             * Edit
             * @enum {string}
             */
            edit: "start" | "draft" | "targeted" | "rewrite" | "shorten" | "examples" | "merge" | "combine";
            /** Round */
            round: number;
            /** Born At Calls */
            born_at_calls: number;
            /**
             * Rows
             * @description Search rows that it has run on.
             */
            rows: number;
            /**
             * Score
             * @description Estimated on search rows, so the best is optimistic.
             */
            score: number | null;
            /** Uncertainty */
            uncertainty: number | null;
            /** Cost */
            cost: number | null;
            /** Latency */
            latency: number | null;
            /** Tokens */
            tokens: number | null;
            /** Length */
            length: number;
            /** On Front */
            on_front: boolean;
            /**
             * Status
             * @enum {string}
             */
            status: "testing" | "kept" | "dropped" | "best";
            /** Reason */
            reason: string;
        };
        /**
         * Caps
         * @description New totals for a run, counting what it has spent. A key that is left out stays.
         */
        Caps: {
            /** Max Calls */
            max_calls?: number | null;
            /** Max Tokens */
            max_tokens?: number | null;
            /** Max Cost */
            max_cost?: number | null;
            /** Max Rounds */
            max_rounds?: number | null;
            /** Max Reflections */
            max_reflections?: number | null;
        };
        /** Category */
        Category: {
            /** Name */
            name: string;
            /** Rows */
            rows: number;
        };
        /** CellView */
        CellView: {
            /**
             * Status
             * @enum {string}
             */
            status: "not_run" | "running" | "failed" | "cut_off" | "done";
            /** Output Id */
            output_id: number | null;
            /**
             * Text
             * @default
             */
            text: string;
            /**
             * Shortened
             * @default false
             */
            shortened: boolean;
            /** Error */
            error: string | null;
            /** Score */
            score: number | null;
            /** Passed */
            passed: boolean | null;
            /**
             * Scores
             * @default []
             */
            scores: components["schemas"]["ScoreView"][];
            /**
             * Labels
             * @default []
             */
            labels: components["schemas"]["Label"][];
        };
        /**
         * Change
         * @description Against the baseline, on the rows that both have a score for.
         */
        Change: {
            /** Rows */
            rows: number;
            /** Difference */
            difference: number | null;
            /** Improved */
            improved: number;
            /** Regressed */
            regressed: number;
            /**
             * Verdict
             * @enum {string}
             */
            verdict: "better" | "worse" | "not_established";
            /**
             * Sentence
             * @description The verdict in words, on test rows if either is tuned.
             */
            sentence: string;
        };
        /** ConnectionResult */
        ConnectionResult: {
            /** Ok */
            ok: boolean;
            /**
             * Message
             * @description How long the reply took, or why none came.
             */
            message: string;
        };
        /** DatasetView */
        DatasetView: {
            /** Id */
            id: number;
            /** Name */
            name: string;
            /** Columns */
            columns: string[];
            roles: components["schemas"]["Roles"];
            /** Row Count */
            row_count: number;
            /** Test Count */
            test_count: number;
            /** Version Count */
            version_count: number;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
        /** EmbeddedView */
        EmbeddedView: {
            /** Name */
            name: string;
            /**
             * Available
             * @description Whether this platform can run it.
             */
            available: boolean;
            /**
             * Downloaded
             * @description If not, its first call downloads it.
             */
            downloaded: boolean;
            /** Context Tokens */
            context_tokens: number | null;
        };
        /** EndpointView */
        EndpointView: {
            /** Base Url */
            base_url: string;
            /** Has Key */
            has_key: boolean;
        };
        /** EvaluatorSummary */
        EvaluatorSummary: {
            /** Evaluator Id */
            evaluator_id: number;
            /** Name */
            name: string;
            /** Weight */
            weight: number;
            /** Scored */
            scored: number;
            /** Score */
            score: number | null;
            /** Pass Rate */
            pass_rate: number | null;
        };
        /** EvaluatorTrial */
        EvaluatorTrial: {
            /** Definition */
            definition: components["schemas"]["FunctionDefinition"] | components["schemas"]["JudgeDefinition"];
            /** Position */
            position: number;
            /** Output */
            output: string;
        };
        /** EvaluatorView */
        EvaluatorView: {
            /** Id */
            id: number;
            /** Name */
            name: string;
            /** Version Id */
            version_id: number;
            /** Version */
            version: number;
            /** Definition */
            definition: components["schemas"]["FunctionDefinition"] | components["schemas"]["JudgeDefinition"];
            /**
             * Problem
             * @description Why it cannot run now, such as a broken plugin file.
             */
            problem: string | null;
        };
        /**
         * FinalTest
         * @description The baseline and the search's best, on rows that the search never saw.
         */
        FinalTest: {
            /** Best Id */
            best_id: number;
            /**
             * Verdict
             * @enum {string}
             */
            verdict: "better" | "worse" | "not_established";
            /** Baseline */
            baseline: number | null;
            /** Candidate */
            candidate: number | null;
            /** Difference */
            difference: number | null;
            /** Interval */
            interval: [
                number,
                number
            ] | null;
            /** P Value */
            p_value: number;
            /** Rows */
            rows: number;
            /** Dropped */
            dropped: number;
            /** Improved */
            improved: number;
            /** Regressed */
            regressed: number;
            /**
             * Looks
             * @description Final tests that have used these rows, this one included.
             */
            looks: number;
            /**
             * Tested
             * @description Every candidate of this run that has met them.
             */
            tested: number[];
            /** Sentence */
            sentence: string;
            /** Caveats */
            caveats: string[];
        };
        /**
         * Forecast
         * @description What work is expected to take. Replies already in the ledger will cost nothing.
         */
        Forecast: {
            /** Task Calls */
            task_calls: number;
            /** Judge Calls */
            judge_calls: number;
            /**
             * Reflection Calls
             * @default 0
             */
            reflection_calls: number;
            /** Tokens */
            tokens: number;
            /**
             * Cost
             * @description Dollars; null when a model has no known price.
             */
            cost: number | null;
        };
        /** FunctionDefinition */
        FunctionDefinition: {
            /** Function */
            function: string;
            /**
             * Config
             * @default {}
             */
            config?: {
                [key: string]: unknown;
            };
        };
        /** GradeView */
        GradeView: {
            /**
             * Score
             * @description From 0 to 1.
             */
            score: number | null;
            /**
             * Value
             * @description On the evaluator's own scale.
             */
            value: number | null;
            /** Feedback */
            feedback: string;
            /** Error */
            error: string | null;
            /** Raw Reply */
            raw_reply: string | null;
        };
        /**
         * Greedy
         * @description Settings of `selection: greedy`.
         */
        Greedy: {
            /**
             * Threshold
             * @description The gain, on the 0-1 scale, that a change must exceed.
             * @default 0.01
             */
            threshold?: number;
        };
        /**
         * Grid
         * @description Scores by candidate, then by row; null where it did not run or got no score.
         */
        Grid: {
            /**
             * Positions
             * @description The search rows that most candidates have run on.
             */
            positions: number[];
            /** Scores */
            scores: (number | null)[][];
        };
        /** ImportPreview */
        ImportPreview: {
            /** Columns */
            columns: string[];
            /**
             * Rows
             * @description The first rows, with long cells shortened.
             */
            rows: string[][];
            /** Row Count */
            row_count: number;
            /** @description Guessed from the columns. */
            roles: components["schemas"]["Roles"];
            /**
             * Format
             * @enum {string}
             */
            format: "csv" | "xlsx" | "jsonl" | "json" | "yaml";
            /** Separator */
            separator: string | null;
            /** Header Row */
            header_row: number | null;
            /** Encoding */
            encoding: string | null;
            /** Sheet */
            sheet: string | null;
            /** Sheets */
            sheets: string[];
            /** Notices */
            notices: string[];
        };
        /** JobView */
        JobView: {
            /** Id */
            id: number;
            /** Dataset Id */
            dataset_id: number;
            /** Kind */
            kind: string;
            /** Title */
            title: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "stopping" | "stopped" | "failed" | "completed";
            /** Phase */
            phase: string;
            /** Done */
            done: number;
            /** Total */
            total: number;
            spend: components["schemas"]["Spend"];
            /** Error */
            error: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Finished At */
            finished_at: string | null;
        };
        /** JudgeDefinition */
        JudgeDefinition: {
            /**
             * Judge
             * @description The criteria, a template.
             */
            judge: string;
            /**
             * Scale
             * @description Null for pass or fail.
             */
            scale?: [
                number,
                number
            ] | null;
            model: components["schemas"]["ModelSpec"];
        };
        /** Label */
        Label: {
            /** Id */
            id: number;
            /** Author */
            author: string;
            /** Thumb */
            thumb: ("up" | "down") | null;
            /** Note */
            note: string;
            /**
             * Updated At
             * Format: date-time
             */
            updated_at: string;
        };
        /**
         * LabelChange
         * @description A key that is left out stays as it was, so a thumb and a note can be saved apart.
         */
        LabelChange: {
            /** Author */
            author: string;
            /**
             * Thumb
             * @description Null clears the thumb.
             */
            thumb?: ("up" | "down") | null;
            /** Note */
            note?: string | null;
        };
        /** LabelWithText */
        LabelWithText: {
            /** Id */
            id: number;
            /** Author */
            author: string;
            /** Thumb */
            thumb: ("up" | "down") | null;
            /** Note */
            note: string;
            /**
             * Updated At
             * Format: date-time
             */
            updated_at: string;
            /**
             * Output Text
             * @description The output that the person saw.
             */
            output_text: string;
        };
        /** Message */
        Message: {
            /**
             * Role
             * @enum {string}
             */
            role: "system" | "user" | "assistant";
            /** Content */
            content: string;
        };
        /** ModelChoice */
        ModelChoice: {
            /** Name */
            name: string;
            /** Base Url */
            base_url: string | null;
            /**
             * Group
             * @description The provider's label, or the endpoint's address.
             */
            group: string;
            /**
             * Ready
             * @description Whether it can be called with no more set-up.
             */
            ready: boolean;
            /**
             * Input Price
             * @description Dollars per million tokens; null if unknown.
             */
            input_price: number | null;
            /** Output Price */
            output_price: number | null;
        };
        /**
         * ModelSpec
         * @description A litellm name, any name with the `base_url` of an OpenAI-compatible server, or `local/…`.
         *
         *     A setting left as None is not sent, so the provider's default applies.
         */
        ModelSpec: {
            /** Name */
            name: string;
            /** Base Url */
            base_url?: string | null;
            /**
             * Api Key Env
             * @description The variable that holds the key.
             */
            api_key_env?: string | null;
            /** Temperature */
            temperature?: number | null;
            /** Top P */
            top_p?: number | null;
            /** Max Tokens */
            max_tokens?: number | null;
            /** Seed */
            seed?: number | null;
            /**
             * Input Price
             * @description Dollars per million tokens.
             */
            input_price?: number | null;
            /**
             * Output Price
             * @description Dollars per million tokens.
             */
            output_price?: number | null;
            /**
             * Context Tokens
             * @description The model's context window.
             */
            context_tokens?: number | null;
            /** Max Concurrency */
            max_concurrency?: number | null;
            /**
             * Retries
             * @default 5
             */
            retries?: number;
            /**
             * Timeout Seconds
             * @default 300
             */
            timeout_seconds?: number;
        };
        /** NewDataset */
        NewDataset: {
            /** Separator */
            separator?: string | null;
            /**
             * Header Row
             * @description A line number, from 1.
             */
            header_row?: number | null;
            /** Encoding */
            encoding?: string | null;
            /** Sheet */
            sheet?: string | null;
            /**
             * File
             * Format: binary
             */
            file: string;
            /**
             * Name
             * @description By default, the file's name.
             */
            name?: string | null;
            /**
             * Roles
             * @description As JSON. By default they are guessed.
             */
            roles?: string | null;
            /**
             * Seed
             * @description Picks the test rows, without a split column.
             * @default 0
             */
            seed?: number;
        };
        /** NewEndpoint */
        NewEndpoint: {
            /** Base Url */
            base_url: string;
            /**
             * Key
             * @description Replaces any key stored for this address.
             */
            key?: string | null;
        };
        /** NewEvaluator */
        NewEvaluator: {
            /** Name */
            name: string;
            /** Definition */
            definition: components["schemas"]["FunctionDefinition"] | components["schemas"]["JudgeDefinition"];
        };
        /** NewKey */
        NewKey: {
            /**
             * Key
             * Format: password
             */
            key: string;
        };
        /** NewOptimization */
        NewOptimization: {
            /**
             * Versions
             * @description Where to start. The first is the baseline, and all run on its model.
             */
            versions: number[];
            /**
             * @default {
             *       "seed": 0,
             *       "objectives": {
             *         "cost": 0,
             *         "latency": 0,
             *         "length": 0,
             *         "quality": 1
             *       },
             *       "selection": "pareto",
             *       "tournament": {
             *         "crossover_rate": 0.3,
             *         "elitism": 2,
             *         "mutation_rate": 0.7,
             *         "population": 8,
             *         "size": 3
             *       },
             *       "greedy": {
             *         "threshold": 0.01
             *       },
             *       "evolve": "auto",
             *       "brief": "",
             *       "locked": [],
             *       "task": "",
             *       "worked_examples": true,
             *       "max_calls": 1000
             *     }
             */
            options?: components["schemas"]["OptimizeOptions"];
        };
        /** NewVersion */
        NewVersion: {
            /**
             * System
             * @default
             */
            system?: string;
            /** User */
            user: string;
            model: components["schemas"]["ModelSpec"];
            /**
             * Repeats
             * @description Outputs drawn for each row.
             * @default 1
             */
            repeats?: number;
            /**
             * Note
             * @default
             */
            note?: string;
            /**
             * Parent Id
             * @description The version that was edited.
             */
            parent_id?: number | null;
        };
        /**
         * Objectives
         * @description What the search maximises. Cost, latency and length count relative to the first prompt's.
         */
        Objectives: {
            /**
             * Quality
             * @description Weight of the evaluators' score.
             * @default 1
             */
            quality?: number;
            /**
             * Cost
             * @description Weight of the cost of a call.
             * @default 0
             */
            cost?: number;
            /**
             * Latency
             * @description Weight of the time a call takes.
             * @default 0
             */
            latency?: number;
            /**
             * Length
             * @description Weight of the prompt's length.
             * @default 0
             */
            length?: number;
        };
        /** OptimizationForecast */
        OptimizationForecast: {
            /** Task Calls */
            task_calls: number;
            /** Judge Calls */
            judge_calls: number;
            /**
             * Reflection Calls
             * @default 0
             */
            reflection_calls: number;
            /** Tokens */
            tokens: number;
            /**
             * Cost
             * @description Dollars; null when a model has no known price.
             */
            cost: number | null;
            /** Search Rows */
            search_rows: number;
            /** Test Rows */
            test_rows: number;
            /** Search Calls */
            search_calls: number;
            /** Proposals */
            proposals: number;
            /**
             * Seconds
             * @description Rough; null until a call's latency is known.
             */
            seconds: number | null;
            /** Caveats */
            caveats: string[];
        };
        /** OptimizationSummary */
        OptimizationSummary: {
            /** Id */
            id: number;
            /** Dataset Id */
            dataset_id: number;
            /** Versions */
            versions: number[];
            job: components["schemas"]["JobView"];
            /** @description Null until the job is completed. */
            test: components["schemas"]["FinalTest"] | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
        /** OptimizationView */
        OptimizationView: {
            /** Id */
            id: number;
            /** Dataset Id */
            dataset_id: number;
            /** Versions */
            versions: number[];
            job: components["schemas"]["JobView"];
            /** @description Null until the job is completed. */
            test: components["schemas"]["FinalTest"] | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            options: components["schemas"]["OptimizeOptions"];
            /** Search Rows */
            search_rows: number;
            /** Test Rows */
            test_rows: number;
            /** Candidates */
            candidates: components["schemas"]["CandidateView"][];
            /** Best Id */
            best_id: number;
            /** Cost Front */
            cost_front: number[];
            /** History */
            history: components["schemas"]["Progress"][];
            /** Rejections */
            rejections: components["schemas"]["Rejection"][];
            /** Calls */
            calls: number;
            /** Reflections */
            reflections: number;
            /** Rounds */
            rounds: number;
            /** Stop Reason */
            stop_reason: ("max_calls" | "max_rounds" | "max_reflections" | "budget" | "plateau" | "perfect" | "exhausted") | null;
            /**
             * Ending
             * @description Why the search ended, as a sentence.
             */
            ending: string | null;
        };
        /** OptimizeOptions */
        OptimizeOptions: {
            /**
             * Seed
             * @description Fixes every random choice of the search.
             * @default 0
             */
            seed?: number;
            /**
             * Max Rounds
             * @description Cap on rounds. A round proposes a few edits and tests them on rows.
             */
            max_rounds?: number | null;
            /**
             * Max Reflections
             * @description Cap on calls to the reflection model. By default it follows from the budget.
             */
            max_reflections?: number | null;
            /**
             * @description What the search maximises.
             * @default {
             *       "quality": 1,
             *       "cost": 0,
             *       "latency": 0,
             *       "length": 0
             *     }
             */
            objectives?: components["schemas"]["Objectives"];
            /**
             * Selection
             * @description How the parents of new prompts are chosen.
             * @default pareto
             * @enum {string}
             */
            selection?: "pareto" | "tournament" | "greedy";
            /**
             * @description Used by tournament selection.
             * @default {
             *       "population": 8,
             *       "size": 3,
             *       "elitism": 2,
             *       "crossover_rate": 0.3,
             *       "mutation_rate": 0.7
             *     }
             */
            tournament?: components["schemas"]["Tournament"];
            /**
             * @description Used by greedy selection.
             * @default {
             *       "threshold": 0.01
             *     }
             */
            greedy?: components["schemas"]["Greedy"];
            /**
             * Evolve
             * @description Which templates may change; auto takes those that hold instructions.
             * @default auto
             * @enum {string}
             */
            evolve?: "auto" | "system" | "user" | "both";
            /**
             * Brief
             * @description Guidance for the reflection model.
             * @default
             */
            brief?: string;
            /**
             * Locked
             * @description Passages of the prompt that must stay word for word.
             */
            locked?: string[];
            /**
             * Task
             * @description A description of the task, to draft first prompts from.
             * @default
             */
            task?: string;
            /**
             * Worked Examples
             * @description Whether search rows may be added to the prompt as examples.
             * @default true
             */
            worked_examples?: boolean;
            /**
             * Max Length
             * @description Cap on a prompt's characters. By default, twice the first one's plus 3,000.
             */
            max_length?: number | null;
            /** @description Stop when the score stops rising. */
            plateau?: components["schemas"]["Plateau"] | null;
            /** @description Writes the new prompts. By default, the prompt's own model. */
            reflection_model?: components["schemas"]["ModelSpec"] | null;
            /**
             * Max Calls
             * @description Calls to the prompt's model, final test included.
             * @default 1000
             */
            max_calls?: number;
            /**
             * Max Tokens
             * @description Tokens of all models, judges and reflection included.
             */
            max_tokens?: number | null;
            /**
             * Max Cost
             * @description Dollars for all models, judges and reflection included.
             */
            max_cost?: number | null;
            /**
             * Test Rows
             * @description Most test rows to use. By default, a sixth of max_calls.
             */
            test_rows?: number | null;
        };
        /** OutputDetail */
        OutputDetail: {
            /**
             * Status
             * @enum {string}
             */
            status: "not_run" | "running" | "failed" | "cut_off" | "done";
            /** Output Id */
            output_id: number | null;
            /**
             * Text
             * @default
             */
            text: string;
            /**
             * Shortened
             * @default false
             */
            shortened: boolean;
            /** Error */
            error: string | null;
            /** Score */
            score: number | null;
            /** Passed */
            passed: boolean | null;
            /**
             * Scores
             * @default []
             */
            scores: components["schemas"]["ScoreView"][];
            /**
             * Labels
             * @default []
             */
            labels: components["schemas"]["Label"][];
            /**
             * Repeat
             * @default 0
             */
            repeat: number;
            /**
             * Reasoning
             * @default
             */
            reasoning: string;
            /**
             * Input Tokens
             * @default 0
             */
            input_tokens: number;
            /**
             * Output Tokens
             * @default 0
             */
            output_tokens: number;
            /** Cost */
            cost: number | null;
            /** Latency */
            latency: number | null;
        };
        /**
         * Plateau
         * @description Stop early when the best score has stopped rising.
         */
        Plateau: {
            /**
             * Threshold
             * @description The smallest gain that counts.
             * @default 0.01
             */
            threshold?: number;
            /**
             * Patience
             * @description Rounds to wait for such a gain.
             * @default 5
             */
            patience?: number;
        };
        /** PluginInfo */
        PluginInfo: {
            /** Name */
            name: string;
            /**
             * Origin
             * @enum {string}
             */
            origin: "built-in" | "file" | "entry point";
            /** Fingerprint */
            fingerprint: string;
            /**
             * Description
             * @default
             */
            description: string;
            /**
             * Config Schema
             * @default {}
             */
            config_schema: {
                [key: string]: unknown;
            };
            /**
             * @default {
             *       "low": 0,
             *       "high": 1,
             *       "higher_is_better": true
             *     }
             */
            scale: components["schemas"]["Scale"];
            /**
             * Needs Expected
             * @default false
             */
            needs_expected: boolean;
            /** Error */
            error: string | null;
        };
        /** Plugins */
        Plugins: {
            /** Folder */
            folder: string;
            /** Plugins */
            plugins: components["schemas"]["PluginInfo"][];
        };
        /** Problem */
        Problem: {
            /** Detail */
            detail: string;
        };
        /**
         * Progress
         * @description The leader after a round.
         */
        Progress: {
            /** Round */
            round: number;
            /** Calls */
            calls: number;
            /** Best Id */
            best_id: number;
            /** Score */
            score: number;
        };
        /** PromotedPrompt */
        PromotedPrompt: {
            /** Name */
            name: string;
            /** Version Id */
            version_id: number;
            /** Version */
            version: number;
            /** Dataset Id */
            dataset_id: number;
            /** System */
            system: string;
            /** User */
            user: string;
            /** Variables */
            variables: string[];
            model: components["schemas"]["ModelSpec"];
            /**
             * Promoted At
             * Format: date-time
             */
            promoted_at: string;
        };
        /** PromotionRequest */
        PromotionRequest: {
            /** Name */
            name: string;
            /**
             * Replace
             * @description Take the name over from another dataset's prompt.
             * @default false
             */
            replace?: boolean;
        };
        /** ProvidersView */
        ProvidersView: {
            /** Vendors */
            vendors: components["schemas"]["VendorView"][];
            /** Endpoints */
            endpoints: components["schemas"]["EndpointView"][];
            embedded: components["schemas"]["EmbeddedView"];
        };
        /**
         * Rejection
         * @description A proposal that was dropped before any task call.
         */
        Rejection: {
            /** Round */
            round: number;
            /** Parents */
            parents: number[];
            /**
             * Edit
             * @enum {string}
             */
            edit: "start" | "draft" | "targeted" | "rewrite" | "shorten" | "examples" | "merge" | "combine";
            /** Reason */
            reason: string;
            /**
             * Reply
             * @default
             */
            reply?: string;
        };
        /** Rename */
        Rename: {
            /** Name */
            name: string;
        };
        /** RenderRequest */
        RenderRequest: {
            /**
             * System
             * @default
             */
            system?: string;
            /** User */
            user: string;
            /** Position */
            position: number;
        };
        /**
         * Roles
         * @description Column names by role. `output` holds existing outputs, `label` people's verdicts on them.
         */
        Roles: {
            /**
             * Inputs
             * @default []
             */
            inputs?: string[];
            /** Expected */
            expected?: string | null;
            /** Category */
            category?: string | null;
            /** Split */
            split?: string | null;
            /** Output */
            output?: string | null;
            /** Label */
            label?: string | null;
        };
        /** RowDetail */
        RowDetail: {
            /** Position */
            position: number;
            /** Is Test */
            is_test: boolean;
            /** Category */
            category: string | null;
            /** Cells */
            cells: {
                [key: string]: string;
            };
            /** Versions */
            versions: components["schemas"]["VersionDetail"][];
            /**
             * Other Labels
             * @description On texts that are not shown here.
             */
            other_labels: components["schemas"]["LabelWithText"][];
        };
        /** RowRead */
        RowRead: {
            /** Position */
            position: number;
            /** Inputs */
            inputs: {
                [key: string]: string;
            };
            /** Expected */
            expected: string | null;
        };
        /**
         * RunRequest
         * @description Generates the outputs that are missing or failed, and adds the scores that are missing.
         */
        RunRequest: {
            /** Positions */
            positions?: number[] | null;
            /**
             * Regenerate
             * @description Ask afresh for outputs that exist, too.
             * @default false
             */
            regenerate?: boolean;
        };
        /** Scale */
        Scale: {
            /**
             * Low
             * @default 0
             */
            low: number;
            /**
             * High
             * @default 1
             */
            high: number;
            /**
             * Higher Is Better
             * @default true
             */
            higher_is_better: boolean;
        };
        /** ScoreView */
        ScoreView: {
            /**
             * Score
             * @description From 0 to 1.
             */
            score: number | null;
            /**
             * Value
             * @description On the evaluator's own scale.
             */
            value: number | null;
            /** Feedback */
            feedback: string;
            /** Error */
            error: string | null;
            /** Raw Reply */
            raw_reply: string | null;
            /** Evaluator Id */
            evaluator_id: number;
            /** Name */
            name: string;
            /** Passed */
            passed: boolean | null;
            /**
             * Stale
             * @description An earlier version of the evaluator gave it; it is not used.
             */
            stale: boolean;
        };
        /**
         * Scorer
         * @description An evaluator's current version, as one dataset uses it.
         */
        Scorer: {
            /** Id */
            id: number;
            /** Name */
            name: string;
            /** Version Id */
            version_id: number;
            /** Version */
            version: number;
            /** Definition */
            definition: components["schemas"]["FunctionDefinition"] | components["schemas"]["JudgeDefinition"];
            /**
             * Problem
             * @description Why it cannot run now, such as a broken plugin file.
             */
            problem: string | null;
            /** Weight */
            weight: number;
            /** Threshold */
            threshold: number;
        };
        /**
         * Spend
         * @description What was paid for. Replayed and shared calls add nothing.
         */
        Spend: {
            /**
             * Task Calls
             * @default 0
             */
            task_calls?: number;
            /**
             * Judge Calls
             * @default 0
             */
            judge_calls?: number;
            /**
             * Reflection Calls
             * @default 0
             */
            reflection_calls?: number;
            /**
             * Input Tokens
             * @default 0
             */
            input_tokens?: number;
            /**
             * Output Tokens
             * @default 0
             */
            output_tokens?: number;
            /**
             * Cost
             * @default 0
             */
            cost?: number | null;
        };
        /** TablePage */
        TablePage: {
            /**
             * Total
             * @description Rows that pass the filters.
             */
            total: number;
            /** Rows */
            rows: components["schemas"]["TableRow"][];
        };
        /** TableRow */
        TableRow: {
            /** Position */
            position: number;
            /** Is Test */
            is_test: boolean;
            /** Category */
            category: string | null;
            /** Cells */
            cells: {
                [key: string]: string;
            };
            /**
             * Outputs
             * @description One for each version, of its first repeat.
             */
            outputs: components["schemas"]["CellView"][];
        };
        /**
         * Tournament
         * @description Settings of `selection: tournament`.
         */
        Tournament: {
            /**
             * Population
             * @description Prompts that may become parents.
             * @default 8
             */
            population?: number;
            /**
             * Size
             * @description Prompts drawn for each tournament.
             * @default 3
             */
            size?: number;
            /**
             * Elitism
             * @description Best prompts that stay in the population whatever their age.
             * @default 2
             */
            elitism?: number;
            /**
             * Crossover Rate
             * @description Weight of merging two parents.
             * @default 0.3
             */
            crossover_rate?: number;
            /**
             * Mutation Rate
             * @description Weight of editing one parent.
             * @default 0.7
             */
            mutation_rate?: number;
        };
        /** Trial */
        Trial: {
            /** Messages */
            messages: components["schemas"]["Message"][];
            output: components["schemas"]["OutputDetail"];
        };
        /** TrialRequest */
        TrialRequest: {
            /**
             * System
             * @default
             */
            system?: string;
            /** User */
            user: string;
            model: components["schemas"]["ModelSpec"];
            /** Position */
            position: number;
        };
        /** Upload */
        Upload: {
            /** Separator */
            separator?: string | null;
            /**
             * Header Row
             * @description A line number, from 1.
             */
            header_row?: number | null;
            /** Encoding */
            encoding?: string | null;
            /** Sheet */
            sheet?: string | null;
            /**
             * File
             * Format: binary
             */
            file: string;
        };
        /** Use */
        Use: {
            /**
             * Weight
             * @description 0 reports the score without using it.
             * @default 1
             */
            weight?: number;
            /**
             * Threshold
             * @description The 0-1 score from which it passes.
             * @default 0.5
             */
            threshold?: number;
        };
        /** VendorView */
        VendorView: {
            /** Id */
            id: string;
            /** Label */
            label: string;
            /** Key Env */
            key_env: string;
            /**
             * Key Source
             * @description Null when there is no key.
             */
            key_source: ("stored" | "environment") | null;
            /**
             * Test Model
             * @description The cheapest listed model, as a default for a test.
             */
            test_model: string | null;
        };
        /** VersionDetail */
        VersionDetail: {
            /** Version Id */
            version_id: number;
            /** Messages */
            messages: components["schemas"]["Message"][];
            /**
             * Outputs
             * @description One for each repeat.
             */
            outputs: components["schemas"]["OutputDetail"][];
        };
        /** VersionDiff */
        VersionDiff: {
            /**
             * Diff
             * @description A unified diff of the templates and the model settings.
             */
            diff: string;
        };
        /** VersionSummary */
        VersionSummary: {
            /** Version Id */
            version_id: number;
            /** Name */
            name: string;
            /** Rows */
            rows: number;
            /** Scored */
            scored: number;
            /** Errors */
            errors: number;
            /** Not Run */
            not_run: number;
            /**
             * Unscored
             * @description Outputs that await an evaluator that is new or changed.
             */
            unscored: number;
            /** Score */
            score: number | null;
            /** Pass Rate */
            pass_rate: number | null;
            /** Evaluators */
            evaluators: components["schemas"]["EvaluatorSummary"][];
            /**
             * Cost
             * @description Mean dollars for an output.
             */
            cost: number | null;
            /**
             * Latency
             * @description Mean seconds for an output.
             */
            latency: number | null;
            /** Thumbs Up */
            thumbs_up: number;
            /** Thumbs Down */
            thumbs_down: number;
            change: components["schemas"]["Change"] | null;
        };
        /** VersionView */
        VersionView: {
            /** Id */
            id: number;
            /** Dataset Id */
            dataset_id: number;
            /** Name */
            name: string;
            /**
             * Number
             * @description Null for an optimizer's hidden candidate.
             */
            number: number | null;
            /** Parent Id */
            parent_id: number | null;
            /** System */
            system: string;
            /** User */
            user: string;
            /** @description Null when the outputs came with the file. */
            model: components["schemas"]["ModelSpec"] | null;
            /** Repeats */
            repeats: number;
            /** Output Column */
            output_column: string | null;
            /** Note */
            note: string;
            /**
             * Tuned
             * @description An optimizer fitted it, or an ancestor, to the search rows.
             */
            tuned: boolean;
            /** Promoted As */
            promoted_as: string[];
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    preview_import: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["Upload"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportPreview"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_datasets: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetView"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    import_dataset: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["NewDataset"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    add_rows: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["Upload"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_dataset: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_dataset: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    rename_dataset: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Rename"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_categories: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Category"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    open_example: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_versions: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionView"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    save_version: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewVersion"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_version: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                version_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    diff_version: {
        parameters: {
            query?: {
                against?: number | null;
            };
            header?: never;
            path: {
                version_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionDiff"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    revert_to_version: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                version_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    promote_version: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                version_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PromotionRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PromotedPrompt"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_promoted_prompts: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PromotedPrompt"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_promoted_prompt: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PromotedPrompt"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    withdraw_promoted_prompt: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_plugins: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Plugins"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_evaluators: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EvaluatorView"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_evaluator: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewEvaluator"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EvaluatorView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    edit_evaluator: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                evaluator_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewEvaluator"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EvaluatorView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_evaluator: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                evaluator_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_dataset_evaluators: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Scorer"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    attach_evaluator: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
                evaluator_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Use"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Scorer"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    detach_evaluator: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
                evaluator_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    run_version: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                version_id: number;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RunRequest"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    forecast_version_run: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                version_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Forecast"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    render_prompt: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RenderRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Message"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    try_prompt: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TrialRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trial"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    try_evaluator: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["EvaluatorTrial"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GradeView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_summary: {
        parameters: {
            query?: {
                versions?: number[];
                /** @description By default, the first of the versions. */
                baseline?: number | null;
                side?: "all" | "search" | "test";
            };
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionSummary"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_table: {
        parameters: {
            query?: {
                versions?: number[];
                /** @description By default, the first of the versions. */
                baseline?: number | null;
                side?: "all" | "search" | "test";
                show?: "all" | "failures" | "errors" | "different" | "unlabelled" | "disagrees" | "improved" | "regressed";
                /** @description The version that `show` and `sort` are about. By default, any of them. */
                focus?: number | null;
                category?: string | null;
                /** @description Found in a cell or an output, whatever the letter case. */
                text?: string;
                sort?: "position" | "score" | "change";
                descending?: boolean;
                offset?: number;
                limit?: number;
                /** @description Longer texts are shortened. */
                characters?: number;
            };
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TablePage"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_row: {
        parameters: {
            query?: {
                versions?: number[];
                /** @description By default, the first of the versions. */
                baseline?: number | null;
                side?: "all" | "search" | "test";
            };
            header?: never;
            path: {
                dataset_id: number;
                position: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RowDetail"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    export_table: {
        parameters: {
            query?: {
                versions?: number[];
                /** @description By default, the first of the versions. */
                baseline?: number | null;
                side?: "all" | "search" | "test";
                show?: "all" | "failures" | "errors" | "different" | "unlabelled" | "disagrees" | "improved" | "regressed";
                /** @description The version that `show` and `sort` are about. By default, any of them. */
                focus?: number | null;
                category?: string | null;
                /** @description Found in a cell or an output, whatever the letter case. */
                text?: string;
                sort?: "position" | "score" | "change";
                descending?: boolean;
            };
            header?: never;
            path: {
                dataset_id: number;
                file_format: "csv" | "jsonl";
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    set_label: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                output_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LabelChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Label"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    forecast_optimization: {
        parameters: {
            query?: {
                /** @description Of a trial call. */
                latency?: number | null;
            };
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewOptimization"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OptimizationForecast"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    start_optimization: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewOptimization"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OptimizationView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    extend_optimization: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                optimization_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Caps"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OptimizationView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_optimizations: {
        parameters: {
            query?: {
                dataset_id?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OptimizationSummary"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_optimization: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                optimization_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OptimizationView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_candidate: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                optimization_id: number;
                candidate_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CandidateDetail"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    promote_candidate: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                optimization_id: number;
                candidate_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PromotionRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PromotedPrompt"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_grid: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                optimization_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Grid"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_optimization_report: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                optimization_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_jobs: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobView"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_job: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                job_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    stop_job: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                job_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    resume_job: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                job_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_providers: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProvidersView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    set_provider_key: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                provider_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewKey"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VendorView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_provider_key: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                provider_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VendorView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    save_endpoint: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewEndpoint"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EndpointView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    remove_endpoint: {
        parameters: {
            query: {
                base_url: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_endpoint_models: {
        parameters: {
            query: {
                base_url: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": string[];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_model_choices: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelChoice"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    check_connection: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ModelSpec"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConnectionResult"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    check_health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
}
