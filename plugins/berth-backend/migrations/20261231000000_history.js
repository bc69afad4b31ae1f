/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('berth_history', table => {
    table.bigIncrements('seq');
    table.string('id', 36).notNullable().unique();
    table.string('place', 32).notNullable().comment('A hash of the namespace');
    table.string('subject', 32).notNullable().comment('A hash of the object');
    table.text('kind').notNullable().comment("The object's, with its group");
    table.string('type', 16).notNullable();
    table.bigInteger('at').notNullable().comment('Milliseconds since 1970');
    table.string('write_id', 32).comment('Its row of berth_history_authors');
    table.boolean('healthy').notNullable().defaultTo(false);
    table.integer('count');
    table.text('content').notNullable().comment('JSON');
    table.text('before').comment('JSON');
    table.text('after').comment('JSON');
    table.index(['place', 'seq']);
    table.index(['subject', 'seq']);
    table.index(['subject', 'healthy', 'seq']);
    table.index(['write_id']);
  });
  await knex.schema.createTable('berth_history_authors', table => {
    table.string('write_id', 32).primary();
    table.text('author').notNullable();
    table.bigInteger('written_at').notNullable().index();
  });
  await knex.schema.createTable('berth_history_heads', table => {
    table.string('subject', 32).primary();
    table.text('cluster').notNullable();
    table.text('content').notNullable().comment('JSON');
  });
  await knex.schema.createTable('berth_history_recorders', table => {
    table.text('cluster').primary();
    table.string('holder', 36).notNullable();
    table.bigInteger('held_at').notNullable();
    table.bigInteger('watched_at').notNullable();
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  for (const suffix of ['_recorders', '_heads', '_authors', ''])
    await knex.schema.dropTable(`berth_history${suffix}`);
};
